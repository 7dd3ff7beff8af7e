/* A site may make its menu from a key in each page, such as `nav_order`. That menu is an index too,
 * and a record without the key is missing from it or out of place. */
#include "index/position.h"

#include "base/poll.h"
#include "tools/tool.h"

static const Statement *position_of(const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        if (key->key == KEY_OTHER && label_is_for_position(key->label))
            return key;
    return NULL;
}

static bool is_kept_out(const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys)
        if (label_is_for_hiding(key->label))
            return true;
    return record_is_broken(record) || record_is_template(record);
}

/* Just the Docs nests a page by these. One is copied if the others agree on it. */
static void add_parents(Arena *arena, RecordList placed, Unplaced *unplaced) {
    static const char *const KEYS[] = {"grand_parent", "parent"};
    EACH_IN (const char *const, key, KEYS) {
        Poll values = {.arena = arena};
        EACH (const Record *const, other, placed)
            poll_cast(&values, statement_text(document_key(&(*other)->document, str_of(*key))),
                      NULL);
        Str value = poll_commonest(&values).text;
        if (values.answers.count == 1 && value.len &&
            !document_key(&unplaced->record->document, str_of(*key)))
            PUSH(arena, &unplaced->edits, (Edit){EDIT_SET_VALUE, .key = *key, .text = value});
    }
}

/* There are edits only where the position is the record's number. */
static Unplaced place(Arena *arena, RecordList placed, const Record *record, Str key) {
    Unplaced unplaced = {record, key};
    Share numbered = {0};
    EACH (const Record *const, other, placed)
        share_cast(&numbered,
                   numbering_agrees(statement_text(position_of(*other)), (*other)->identity));
    if (!is_habit(numbered) || !record->identity->digits.len)
        return unplaced;
    add_parents(arena, placed, &unplaced);
    PUSH(arena, &unplaced.edits,
         (Edit){EDIT_SET_VALUE,
                {VALUE_NUMBER},
                .key = str_c(arena, key),
                .text = str_format(arena, "%llu", (unsigned long long)record->identity->number)});
    return unplaced;
}

typedef struct {
    RecordList placed;
    Poll keys;
} Menu;

UnplacedList index_find_unplaced(Arena *arena, const Snapshot *snapshot) {
    Map menus = {arena}; /* by folder */
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        const Statement *key = position_of(record);
        if (!key)
            continue;
        Menu *menu = MAP_ENTRY(&menus, record->identity->place, Menu);
        menu->keys.arena = arena;
        poll_cast(&menu->keys, key->label, NULL);
        PUSH(arena, &menu->placed, record);
    }
    RecordList lacking = {0};
    for (size_t i = 0; menus.count && i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        Menu *menu = map_get(&menus, record->identity->place);
        if (!menu || position_of(record) || is_kept_out(record))
            continue;
        poll_abstain(&menu->keys);
        PUSH(arena, &lacking, record);
    }
    UnplacedList found = {0};
    EACH (const Record *const, record, lacking) {
        const Menu *menu = map_get(&menus, (*record)->identity->place);
        Answer key = poll_habit(&menu->keys);
        /* What several records do is a second habit. */
        if (key.votes && menu->keys.voters - menu->placed.count < FEWEST_FOR_A_HABIT &&
            tool_reading(snapshot->cache->workspace, (*record)->identity->path, TOOL_PUBLISHES))
            PUSH(arena, &found, place(arena, menu->placed, *record, key.text));
    }
    return found;
}
