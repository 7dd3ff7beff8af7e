/* A name in a line of code may be a type, a string or a word. A new package of that name can hardly
 * be anything but the product. */
#include "review/violations.h"

#include "review/imports.h"
#include "words/lexicon.h"

enum { SHORTEST_KEY = 3 }; /* `OS` and `v1` are no products. */
enum { OPENING_WORDS = 3 };

Violations violations_make(Arena *arena, const Snapshot *snapshot, const GitChanges *changes) {
    return (Violations){arena, snapshot, changes, .products = {arena}, .indexes = {arena}};
}

static void adopt_words(Violations *violations, Str chosen) {
    for (Str rest = chosen; rest.len;) {
        Str word = str_slice(rest, 0, str_until(rest, " `\"',:;()/"));
        rest = str_from(rest, word.len + 1);
        if (!product_is_left_behind_in(chosen, word))
            map_add(&violations->adopted, package_key(violations->arena, word));
    }
}

/* What one record passed over, another may have chosen. */
static bool is_adopted(Violations *violations, Str key) {
    const Snapshot *snapshot = violations->snapshot;
    if (!violations->adopted.arena) {
        violations->adopted.arena = violations->arena;
        for (size_t i = 0; i < snapshot->count; i++)
            if (is_in_force(snapshot, snapshot->records[i]))
                adopt_words(violations, snapshot_decision(snapshot, snapshot->records[i])->chosen);
    }
    return map_get(&violations->adopted, key) != NULL;
}

/* `MobX`, `log4j` and `Next.js`; or `Kafka`, which the pages do not write in small letters as they
 * do `Wait`. */
static bool may_be_a_product(const Violations *violations, Str word) {
    static Pattern coined = {.source = "^[A-Za-z][a-z]*+(?:[A-Z\\d]|\\.[a-z])[\\w.+]*$"};
    return pattern_find(&coined, word, NULL) ||
           names_take_for_a_project(names_for(violations->snapshot), violations->arena, word);
}

/* Adds the products among words such as `Rook/Ceph` and `Celery + Redis`. False if there is none.
 */
static bool add_products(const Violations *violations, Str option, Str several, StrList *names) {
    size_t before = names->count;
    for (Str rest = several; rest.len;) {
        Str word = str_slice(rest, 0, str_until(rest, " /"));
        rest = str_from(rest, word.len + 1);
        word = str_trim_set(word, ".");
        if (may_be_a_product(violations, word) && !product_is_left_behind_in(option, word))
            PUSH(violations->arena, names, word);
    }
    if (names->count > before + 1)
        PUSH(violations->arena, names, several); /* as in the chart `rook-ceph` */
    return names->count > before;
}

/* An option's short name, and the first products among its opening words: `Redis` in "Add Redis on
 * Docker". One that comes later is only a means. */
static StrList names_in_option(const Violations *violations, Str option) {
    static Pattern clause = {.source = "^.*?(?=[.:;,] | (?&dash) |$)"};
    static Pattern words = {.source = "\\w[\\w.+-]*+(?:(?: ?/ ?| \\+ )\\w[\\w.+-]*+)*"};
    StrList names = {0};
    Str whole = option_name(option);
    if (str_has_any(whole, " ") || is_lower(str_at(whole, 0)))
        PUSH(violations->arena, &names, whole);
    Match match;
    Str rest = pattern_find(&clause, option, &match) ? match.group[0] : option;
    bool has_found = false;
    for (size_t i = 0; i < OPENING_WORDS && pattern_next(&words, &rest, &match); i++) {
        bool is_product = add_products(violations, option, match.group[0], &names);
        if (has_found && !is_product)
            break;
        has_found = is_product;
    }
    return names;
}

static bool takes_up(Str text, Str name) {
    return product_is_named_in(text, name) && !product_is_left_behind_in(text, name);
}

/* An option may be another way to use a product that the decision keeps. */
static bool is_kept(Violations *violations, const Record *record, Str name) {
    const Decision *decision = snapshot_decision(violations->snapshot, record);
    SpanList spans = decision_spans(violations->arena, record);
    bool is_named = takes_up(decision->chosen, name) || takes_up(decision->outcome, name);
    EACH (const Span, span, spans)
        is_named |= takes_up(str_span(record->document.text, *span), name);
    return is_named;
}

/* One that a record passed over. */
typedef struct {
    const Record *record;
    Str name;
    Str key;
} Product;

typedef VEC(Product) ProductList;

static ProductList products_of(Violations *violations, const Record *record) {
    const ProductList *known = map_get(&violations->products, record->identity->path);
    if (known)
        return *known;
    const Decision *decision = snapshot_decision(violations->snapshot, record);
    ProductList products = {0};
    EACH (const Str, option, decision->passed_over) {
        StrList names = names_in_option(violations, *option);
        EACH (const Str, name, names) {
            Str key = package_key(violations->arena, *name);
            if (key.len >= SHORTEST_KEY && !is_adopted(violations, key) &&
                !is_kept(violations, record, *name))
                PUSH(violations->arena, &products, (Product){record, *name, key});
        }
    }
    return *MAP_ENTRY(&violations->products, record->identity->path, ProductList) = products;
}

/* An index leads from a package's key to a ProductList. */
static void index_products(Violations *violations, Map *index, BindingList bindings) {
    EACH (const Binding, binding, bindings) {
        ProductList products = products_of(violations, binding->record);
        EACH (const Product, product, products) {
            ProductList *alike = MAP_ENTRY(index, product->key, ProductList);
            PUSH(index->arena, alike, *product);
        }
    }
}

static const Map *index_for(Violations *violations, const MentionedPath *mentioned) {
    Map *index = MAP_ENTRY(&violations->indexes, mentioned->path, Map);
    if (!index->arena) {
        index->arena = violations->arena;
        index_products(violations, index, *mentioned->bindings);
    }
    return index;
}

static ImportList imports_of_code(TextFile *file) {
    bool is_code = !name_is_document(file->path) && !name_is_web_page(file->path);
    ImportList imports = is_code ? imports_in(file) : (ImportList){0};
    return imports.count && !protection_reason(&file->names->protection, file->path, file->text)
               ? imports
               : (ImportList){0};
}

/* `next` starts at 0, and the numbers must rise. */
static bool is_added(const GitChange *change, size_t number, size_t *next) {
    while (*next < change->added.count && change->added.items[*next].number < number)
        ++*next;
    return change->kind == GIT_UNTRACKED ||
           (*next < change->added.count && change->added.items[*next].number == number);
}

/* `change` is NULL for a file that has none. */
static void add_older_imports(Violations *violations, TextFile *file, const GitChange *change) {
    ImportList imports = imports_of_code(file);
    size_t next = 0;
    EACH (const Import, import, imports)
        if (!map_get(&violations->older, import->key) &&
            !(change && is_added(change, text_line_at(file, import->offset), &next)))
            map_add(&violations->older, str_copy(violations->arena, import->key));
}

/* It reads every file, so it waits for a line that would be a violation. */
static bool was_imported(Violations *violations, Str key) {
    if (violations->older.arena)
        return map_get(&violations->older, key);
    violations->older.arena = violations->arena;
    Map changed = {violations->arena};
    EACH (GitChange, change, violations->changes->files)
        *map_slot(&changed, change->path) = change;
    StrList tree = workspace_tree(violations->snapshot->cache->workspace);
    EACH (const Str, path, tree) {
        Arena scratch = {0};
        TextFile *file = name_is_document(*path)
                             ? NULL
                             : citing_file_read(violations->snapshot, &scratch, *path);
        if (file)
            add_older_imports(violations, file, map_get(&changed, *path));
        arena_free(&scratch);
    }
    return map_get(&violations->older, key);
}

/* `told` has the records and packages that this file was reported for. */
static void check_import(Violations *violations, const Map *index, TextFile *file, Import import,
                         Map *told) {
    const ProductList *products = map_get(index, import.key);
    if (!products || was_imported(violations, import.key))
        return;
    EACH (const Product, product, *products)
        if (map_add(told, CONCAT(file->arena, product->record->identity->path, import.key)))
            PUSH(violations->arena, &violations->found,
                 (Violation){file->path, text_line_at(file, import.offset), product->record,
                             product->name});
}

void violations_find(Violations *violations, TextFile *file, const GitChange *change,
                     const Governed *governed) {
    ImportList imports = imports_of_code(file);
    Map own = {file->arena};
    Map told = {file->arena};
    if (imports.count)
        index_products(violations, &own,
                       governed_bindings(file->arena, &(Governed){governed->own}));
    size_t next = 0;
    EACH (const Import, import, imports) {
        if (!is_added(change, text_line_at(file, import->offset), &next))
            continue;
        check_import(violations, &own, file, *import, &told);
        EACH (const MentionedPath, mentioned, governed->mentioned)
            check_import(violations, index_for(violations, mentioned), file, *import, &told);
    }
}
