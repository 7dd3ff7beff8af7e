#include "review/violations.h"

#include "base/utf8.h"
#include "words/lexicon.h"

Violations violations_make(Arena *arena, const Snapshot *snapshot) {
    return (Violations){arena, snapshot, .bans.arena = arena, .indexes.arena = arena,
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

static void adopt_words(Violations *violations, Str text) {
    while (text.len) {
        Str word = str_slice(text, 0, str_until(text, " `\"',:;()/"));
        text = str_from(text, word.len + 1);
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
typedef enum { NAMES_IT, BRINGS_IN_CODE, IMPORTS_JUST_IT } Use;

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

/* The options that are products, and the words of the domain table that stand for the others. */
static ProductList read_products(Violations *violations, const Record *record) {
    Arena *arena = violations->arena;
    const Decision *decision = snapshot_decision(violations->snapshot, record);
    DomainTable table = violations->snapshot->cache->domains;
    ProductList candidates = {0};
    EACH (const Str, option, decision->passed_over) {
        Str name = option_name(*option);
        ProductSign sign = sign_in_name(violations, record, name);
        if (sign != NO_PRODUCT && !is_adopted(violations, name))
            PUSH(arena, &candidates,
                 (Product){name, sign == A_PRODUCT ? NAMES_IT : BRINGS_IN_CODE});
        Str package = package_of(name);
        if (package.len && !is_adopted(violations, name) && !is_adopted(violations, package))
            PUSH(arena, &candidates, (Product){package, IMPORTS_JUST_IT});
        DomainWordList words = domain_words_in(arena, table, *option, true);
        EACH (const DomainWord *const, word, words)
            if (!(*word)->general && stands_for_option(table, *word, *option, decision->chosen))
                PUSH(arena, &candidates, (Product){(*word)->text, NAMES_IT});
    }
    ProductList products = {0};
    EACH (const Product, product, candidates)
        if (!product_is_named_in(decision->chosen, product->name) &&
            !word_is_in(decision->chosen, product->name))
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
        .source = "^\\s*(?:import|from|FROM|use|using|gem|#\\s*include|(?:- )?image:)\\s"
                  "|\\brequire\\b|[:=]\\s*[\"^~=]+\\d+\\."};
    return pattern_find(&importing, line, NULL);
}

/* The package that a line of JavaScript or Python imports; else empty. */
static Str imported_package(Str line) {
    static Pattern importing = {
        .source =
            "(?|(?:^\\s*(?:import|export|\\})(?:.*\\bfrom)?\\s*|\\brequire\\()[\"']([\\w-]+)[\"'/]"
            "|^\\s*import (\\w+)[\\w.]*(?: as \\w+)?$|^\\s*from (\\w+)[\\w.]* import )"};
    Match match;
    return pattern_find(&importing, line, &match) ? match.group[1] : (Str){0};
}

static bool is_used_in(Str line, const Product *product) {
    if (product->needs == IMPORTS_JUST_IT)
        return str_equal_fold(imported_package(line), product->name);
    return product_is_named_in(line, product->name) &&
           (product->needs == NAMES_IT || brings_in_code(line));
}

static void check_ban(Violations *violations, const Ban *ban, Str path, AddedLine line) {
    EACH (const Product, product, ban->products) {
        if (!is_used_in(line.text, product))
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

/* A comment may well say why the product is not used. Empty if the line is nothing else. */
static Str code_of_line(TextFile *file, Span line) {
    size_t end = line.end;
    while (end > line.start &&
           (is_space(file->text.data[end - 1]) || text_in_comment(file, end - 1)))
        end--;
    return str_slice(file->text, line.start, end);
}

void violations_find(Violations *violations, TextFile *file, const GitChange *change,
                     const Governed *governed) {
    if (name_is_document(file->path) ||
        protection_reason(&file->names->protection, file->path, file->text))
        return;
    Arena *scratch = file->arena;
    Map own = {.arena = scratch};
    BindingList bindings = governed_bindings(scratch, &(Governed){governed->own});
    EACH (const Binding, binding, bindings)
        index_ban(violations, &own, binding->record);
    size_t next = 0; /* of the added lines */
    for (size_t start = 0, number = 1; start < file->text.len;
         start = line_next(file->text, start), number++) {
        bool is_added = next < change->added.count && change->added.items[next].number == number;
        next += is_added;
        if (!is_added && change->kind != GIT_UNTRACKED)
            continue;
        AddedLine line = {number, code_of_line(file, (Span){start, line_end(file->text, start)})};
        Map checked = {.arena = scratch};
        check_line(violations, &own, file->path, line, &checked);
        EACH (const MentionedPath, mentioned, governed->mentioned)
            check_line(violations, bans_on(violations, mentioned), file->path, line, &checked);
    }
}
