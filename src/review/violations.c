#include "review/violations.h"

#include "base/utf8.h"
#include "words/lexicon.h"

Violations violations_make(Arena *arena, const Snapshot *snapshot, const GitChanges *changes) {
    return (Violations){arena,
                        snapshot,
                        changes,
                        .older.arena = arena,
                        .bans.arena = arena,
                        .indexes.arena = arena,
                        .letters.arena = arena};
}

/* `MobX`, `NATS`, `log4j`, `Next.js` */
static bool is_coined(Str word) {
    static Pattern coined = {.source = "^[A-Za-z][a-z]*+(?:[A-Z\\d]|\\.[a-z])[\\w.+]*$"};
    return pattern_find(&coined, word, NULL);
}

/* Amid a sentence, a capital marks a name. Headings and "Use Polling" have them anyway. */
static bool is_written_as_a_name(Str text, Str name) {
    enum { REACH = 512 };
    for (size_t at = 0, found; (found = str_find(str_from(text, at), name)) != NOT_FOUND;) {
        at += found + name.len;
        Str before = str_slice(text, at > REACH ? at - REACH : 0, at - name.len);
        before = str_from(before, line_start(before, before.len));
        Str last = str_trim(before);
        last = str_from(last, str_find_last(last, ' ') + 1);
        if (str_last(before) == ' ' && str_at(before, 0) != '#' && is_lower(str_at(last, 0)) &&
            is_lower(str_last(last)) && !IS_LISTED(last, adopting))
            return true;
    }
    return false;
}

typedef enum { NO_PRODUCT, MAY_BE_A_PRODUCT, A_PRODUCT } ProductSign;

/* A product's words all have capitals, and the pages do not write them all in small letters. Where
 * nothing more is known, `Kafka` cannot be told from `Wait`. */
static ProductSign sign_in_name(const Violations *violations, const Record *record, Str name) {
    bool has_coined = false;
    bool has_rare = false;
    for (Str rest = name; rest.len;) {
        Str word = str_cut(&rest, ' ');
        if (!is_upper(str_at(word, 0)) && !is_digit(str_at(word, 0)) && !is_coined(word))
            return NO_PRODUCT;
        has_coined |= is_coined(word);
        has_rare |=
            is_upper(str_at(word, 0)) &&
            names_take_for_a_project(names_for(violations->snapshot), violations->arena, word);
    }
    if (has_coined || (has_rare && is_written_as_a_name(record->document.text, name)))
        return A_PRODUCT;
    return has_rare ? MAY_BE_A_PRODUCT : NO_PRODUCT;
}

static void adopt_words(Violations *violations, Str chosen) {
    for (Str rest = chosen; rest.len;) {
        Str word = str_slice(rest, 0, str_until(rest, " `\"',:;()/"));
        rest = str_from(rest, word.len + 1);
        if (!product_is_left_behind_in(chosen, word))
            map_add(&violations->adopted, product_name_key(violations->arena, word));
    }
}

/* What one record passed over, another may have chosen: the project's own types, as a rule. */
static bool is_adopted(Violations *violations, Str name) {
    const Snapshot *snapshot = violations->snapshot;
    if (!violations->adopted.arena) {
        violations->adopted.arena = violations->arena;
        for (size_t i = 0; i < snapshot->count; i++)
            if (is_in_force(snapshot, snapshot->records[i]))
                adopt_words(violations, snapshot_decision(snapshot, snapshot->records[i])->chosen);
    }
    return map_get(&violations->adopted, product_name_key(violations->arena, name)) != NULL;
}

/* "Redux with sagas" is Redux, and so is any option that names a rival of the choice. But "Docker
 * Compose" is not Docker, nor is "Nomad on Docker". */
static bool stands_for_option(DomainTable table, const DomainWord *word, Str option, Str chosen) {
    EACH (const size_t, rival, word->rivals)
        if (product_is_named_in(chosen, table.items[*rival].text))
            return true;
    Str rest = str_trim(str_from(option, LISTED_LENGTH(option, ANY_LANGUAGE, adopting)));
    size_t length = phrase_length(rest, word->text);
    return length && !is_upper(str_at(rest, length + 1));
}

/* What a line must do for a name in it to be the product's. */
typedef enum { NAMES_IT, BRINGS_IN_CODE, IMPORTS_JUST_IT, IS_FIRST_TO_IMPORT_IT } Use;

typedef struct {
    Str name;
    Use needs;
} Product;

/* `axios`, or `Moment` for "Moment.js"; else empty. */
static Str package_of(Str name) {
    static Pattern package = {.source = "^(?|([\\w-]+)\\.js|([a-z][a-z\\d_-]*))$"};
    Match match;
    return pattern_find(&package, name, &match) ? match.group[1] : (Str){0};
}

typedef VEC(Product) ProductList;

static bool takes_up(Str text, Str name) {
    return (product_is_named_in(text, name) || word_is_in(text, name)) &&
           !product_is_left_behind_in(text, name);
}

static void add_name(Violations *violations, const Record *record, Str name,
                     ProductList *products) {
    if (is_adopted(violations, name))
        return;
    ProductSign sign = sign_in_name(violations, record, name);
    if (sign != NO_PRODUCT)
        PUSH(violations->arena, products,
             (Product){name, sign == A_PRODUCT ? NAMES_IT : BRINGS_IN_CODE});
    Str package = package_of(name);
    if (package.len && !is_adopted(violations, package))
        PUSH(violations->arena, products, (Product){package, IMPORTS_JUST_IT});
}

/* "Rook/Ceph" is two names, but "CI/CD" one. */
static void add_names(Violations *violations, const Record *record, Str name,
                      ProductList *products) {
    static Pattern several = {.source = "^[\\w.-]{3,}+(?: ?/ ?[\\w.-]{3,}+)+$"};
    if (!pattern_find(&several, name, NULL))
        add_name(violations, record, name, products);
    else
        while (name.len)
            add_name(violations, record, str_trim(str_cut(&name, '/')), products);
}

/* Celery, for "Celery with a broker". Mostly it is a plain word, which no package has. */
static Str leading_word(Str option) {
    static Pattern leading = WORDS("^(?:(?&adopting) )?(?:(?&articles) )?([\\w-]{3,}) [a-z+]");
    Match match;
    return pattern_find(&leading, option, &match) ? match.group[1] : (Str){0};
}

/* The options that are products, and the words of the domain table that stand for the others. */
static ProductList read_products(Violations *violations, const Record *record) {
    Arena *arena = violations->arena;
    const Decision *decision = snapshot_decision(violations->snapshot, record);
    DomainTable table = violations->snapshot->cache->domains;
    ProductList candidates = {0};
    EACH (const Str, option, decision->passed_over) {
        add_names(violations, record, option_name(*option), &candidates);
        Str first = leading_word(*option);
        if (first.len && !is_adopted(violations, first) && !takes_up(decision->outcome, first) &&
            names_take_for_a_project(names_for(violations->snapshot), arena, first))
            PUSH(arena, &candidates, (Product){first, IS_FIRST_TO_IMPORT_IT});
        DomainWordList words = domain_words_in(arena, table, *option, true);
        EACH (const DomainWord *const, word, words)
            if (!(*word)->general && stands_for_option(table, *word, *option, decision->chosen))
                PUSH(arena, &candidates, (Product){(*word)->text, NAMES_IT});
    }
    ProductList products = {0};
    EACH (const Product, product, candidates)
        if (!takes_up(decision->chosen, product->name))
            PUSH(arena, &products, *product);
    return products;
}

typedef struct {
    const Record *record;
    ProductList products;
} Ban;

typedef VEC(const Ban *) BanList;

static const Ban *ban_of(Violations *violations, const Record *record) {
    Ban *ban = MAP_ENTRY(&violations->bans, record->identity->path, Ban);
    if (!ban->record)
        *ban = (Ban){record, read_products(violations, record)};
    return ban;
}

/* What all spellings of a name share. Those outside ASCII count, or all Chinese names would be one.
 */
static bool is_spelt(char c) {
    return is_alnum(c) || !is_ascii(c);
}

/* An index leads from the letters of a name to a BanList. Each start of a key is a key too, so that
 * a search can stop where no name goes on. */
static void index_ban(Violations *violations, Map *index, const Record *record) {
    const Ban *ban = ban_of(violations, record);
    EACH (const Product, product, ban->products) {
        Buf key = {.arena = index->arena};
        for (size_t i = 0; i < product->name.len; i++)
            if (is_spelt(product->name.data[i]))
                buf_add_char(&key, to_lower(product->name.data[i]));
        BanList *bans = MAP_ENTRY(index, buf_str(&key), BanList);
        PUSH(index->arena, bans, ban);
        for (size_t length = 1; length < key.len; length++)
            map_entry(index, str_slice(buf_str(&key), 0, length), sizeof(BanList));
    }
}

static const Map *bans_on(Violations *violations, const MentionedPath *mentioned) {
    Map *index = MAP_ENTRY(&violations->indexes, mentioned->path, Map);
    if (!index->arena) {
        index->arena = violations->arena;
        EACH (const Binding, binding, *mentioned->bindings)
            index_ban(violations, index, binding->record);
    }
    return index;
}

/* In any of the usual programming languages, or as an entry of a manifest or a container's image.
 */
static bool brings_in_code(Str line) {
    static Pattern importing = {
        .source = "^\\s*(?:import|from|FROM|use|using|gem|#\\s*include|(?:- )?(?:image|chart):)\\s"
                  "|\\brequire\\b|[:=]\\s*[\"^~=]+\\d+\\."
                  "|^\\s*(?:\\w+ )?\"?[\\w-]+\\.[a-z]+/[\\w./-]+(?:\"$| v\\d)"}; /* Go */
    return pattern_find(&importing, line, NULL);
}

/* The one package that the line imports or depends on; else empty. */
static Str imported_package(Str line) {
    static Pattern importing = {
        .source =
            "(?|(?:^\\s*(?:import|export|\\})(?:.*\\bfrom)?\\s*|\\brequire\\()[\"']"
            "@?([\\w-]+)[\"'/]"
            "|^\\s*import (\\w+)[\\w.]*(?: as \\w+)?$|^\\s*from (\\w+)[\\w.]* import "
            "|^\\s*\"?([\\w-]+)(?:\": \"[\\^~]|[=>~]=)\\d" /* package.json, requirements.txt */
            "|^\\s*(?:- )?(?:chart|image): \"?(?:\\S+/)?([\\w-]+)(?:[\":@]|$))"};
    Match match;
    return pattern_find(&importing, line, &match) ? match.group[1] : (Str){0};
}

/* A comment may well say why the product is not used. Empty if the line is nothing else. */
static Str code_of_line(TextFile *file, size_t start) {
    size_t end = line_end(file->text, start);
    while (end > start && (is_space(file->text.data[end - 1]) || text_in_comment(file, end - 1)))
        end--;
    return str_slice(file->text, start, end);
}

static bool is_code(TextFile *file) {
    return !name_is_document(file->path) && !name_is_web_page(file->path) &&
           !protection_reason(&file->names->protection, file->path, file->text);
}

/* `next` starts at 0, and the numbers must rise. */
static bool is_added(const GitChange *change, size_t number, size_t *next) {
    bool is_next = *next < change->added.count && change->added.items[*next].number == number;
    *next += is_next;
    return is_next || change->kind == GIT_UNTRACKED;
}

/* What the code did with a name before the change. */
typedef struct {
    bool names_it;
    bool imports_it;
} OlderUse;

static void add_older_use(TextFile *file, const GitChange *change, Str name, OlderUse *use) {
    size_t next = 0;
    for (size_t start = 0, number = 1; start < file->text.len;
         start = line_next(file->text, start), number++) {
        Str line = code_of_line(file, start);
        if ((change && is_added(change, number, &next)) || !product_is_named_in(line, name))
            continue;
        use->names_it = true;
        use->imports_it |= str_equal_fold(imported_package(line), name);
    }
}

/* It reads every file, so it waits for a line that would be a violation. */
static OlderUse older_use(Violations *violations, Str name) {
    if (map_get(&violations->older, name))
        return *(const OlderUse *)map_get(&violations->older, name);
    OlderUse *use = MAP_ENTRY(&violations->older, name, OlderUse);
    Arena arena = {0};
    Map changed = {.arena = &arena};
    EACH (GitChange, change, violations->changes->files)
        *map_slot(&changed, change->path) = change;
    StrList tree = workspace_tree(violations->snapshot->cache->workspace);
    EACH (const Str, path, tree) {
        if (use->imports_it || name_is_document(*path))
            continue;
        Arena scratch = {0};
        TextFile *file = citing_file_read(violations->snapshot, &scratch, *path);
        if (file && product_is_named_in(file->text, name) && is_code(file))
            add_older_use(file, map_get(&changed, *path), name, use);
        arena_free(&scratch);
    }
    arena_free(&arena);
    return *use;
}

/* The code has it and never imports it: one of the project's own types, or `Linux`. */
static bool is_own_word(OlderUse use) {
    return use.names_it && !use.imports_it;
}

static bool is_used_in(Violations *violations, Str line, const Product *product) {
    Str name = product->name;
    bool is_imported = str_equal_fold(imported_package(line), name);
    if (product->needs == IS_FIRST_TO_IMPORT_IT)
        return is_imported && !older_use(violations, name).names_it;
    if (is_imported || product->needs == IMPORTS_JUST_IT || !product_is_named_in(line, name))
        return is_imported;
    return brings_in_code(line) ||
           (product->needs == NAMES_IT && !is_own_word(older_use(violations, name)));
}

static void check_ban(Violations *violations, const Ban *ban, Str path, AddedLine line) {
    EACH (const Product, product, ban->products) {
        if (!is_used_in(violations, line.text, product))
            continue;
        PUSH(violations->arena, &violations->found,
             (Violation){path, line.number, ban->record, product->name});
        return;
    }
}

/* `checked` has the records that this line was held against already. */
static void check_line(Violations *violations, const Map *index, Str path, AddedLine line,
                       Map *checked) {
    Str text = line.text;
    Buf *key = &violations->letters;
    for (size_t start = 0; index->count && start < text.len; start++) {
        if (!is_spelt(text.data[start]) || is_alnum(str_at(text, start - 1)))
            continue;
        key->len = 0;
        for (size_t at = start; at < text.len; at++) {
            if (!is_spelt(text.data[at]))
                continue;
            buf_add_char(key, to_lower(text.data[at]));
            const BanList *bans = map_get(index, buf_str(key));
            if (!bans)
                break;
            EACH (const Ban *const, ban, *bans)
                if (!is_alnum(str_at(text, at + 1)) &&
                    map_add(checked, (*ban)->record->identity->path))
                    check_ban(violations, *ban, path, line);
        }
    }
}

void violations_find(Violations *violations, TextFile *file, const GitChange *change,
                     const Governed *governed) {
    if (!is_code(file))
        return;
    Arena *scratch = file->arena;
    Map own = {.arena = scratch};
    BindingList bindings = governed_bindings(scratch, &(Governed){governed->own});
    EACH (const Binding, binding, bindings)
        index_ban(violations, &own, binding->record);
    size_t next = 0; /* of the added lines */
    for (size_t start = 0, number = 1; start < file->text.len;
         start = line_next(file->text, start), number++) {
        if (!is_added(change, number, &next))
            continue;
        AddedLine line = {number, code_of_line(file, start)};
        Map checked = {.arena = scratch};
        check_line(violations, &own, file->path, line, &checked);
        EACH (const MentionedPath, mentioned, governed->mentioned)
            check_line(violations, bans_on(violations, mentioned), file->path, line, &checked);
    }
}
