#include "engine/shortfall.h"

#include "base/path.h"
#include "edit/demands.h"

enum { ID_DIGITS = 4 };

bool shortfall_in_status(const Settings *settings, const Record *old, const Record *now) {
    const StatedStatus *was = record_stated_status(old);
    const StatedStatus *is = record_stated_status(now);
    if (!settings->only_statuses.count || !is || demands_allow_status(settings, is))
        return false;
    return !was || demands_allow_status(settings, was) ||
           !str_equal(was->text.word, is->text.word) ||
           statement_is_key(was->statement) != statement_is_key(is->statement);
}

static bool date_falls_short(const Settings *settings, const Record *old, const Record *now) {
    const Statement *was = demands_date(old);
    const Statement *is = demands_date(now);
    return is && !demands_allow_date(settings, is) &&
           (!was || demands_allow_date(settings, was) ||
            !str_equal(statement_text(was), statement_text(is)));
}

static bool loses_a_section(Arena *arena, const Snapshot *after, const Record *old,
                            const Record *now) {
    StrList wanted = after->settings->required_sections;
    return wanted.count && demands_missing_sections(arena, after, now, wanted).count >
                               demands_missing_sections(arena, after, old, wanted).count;
}

/* `paired-keys` reads as madr-lint does: only `NNNN-*` has an ID, and only a string refers. */
static Str plain_id(Arena *arena, const Record *record) {
    Str name = path_name(record->identity->path);
    return str_skip(name, 0, is_digit) == ID_DIGITS && str_at(name, ID_DIGITS) == '-'
               ? CONCAT(arena, STR("ADR-"), str_slice(name, 0, ID_DIGITS))
               : (Str){0};
}

static StrList strings_under(Arena *arena, const Record *record, Key key) {
    const Statement *statement = document_key(&record->document, str_of(key_name(key)));
    StrList strings = {0};
    if (!statement || !shape_is_flat(statement->shape))
        return strings;
    EACH (const Item, item, statement->items)
        if (item->style != STYLE_PLAIN || !(str_skip(item->text, 0, is_digit) == item->text.len ||
                                            str_among(item->text, "~|null|true|false")))
            PUSH(arena, &strings, item->text);
    return strings;
}

static bool gains_a_lone_key(Arena *arena, const Map *by_id, const Record *old, const Record *now) {
    static const Key SIDES[] = {KEY_SUPERSEDES, KEY_SUPERSEDED_BY};
    Str id = plain_id(arena, now);
    for (size_t side = 0; id.len && side < COUNT_OF(SIDES); side++) {
        StrList had = strings_under(arena, old, SIDES[side]);
        StrList has = strings_under(arena, now, SIDES[side]);
        EACH (const Str, reference, has) {
            const Record *const *other = map_get(by_id, *reference);
            if (!str_list_has(had, *reference) &&
                !(other && str_list_has(strings_under(arena, *other, SIDES[1 - side]), id)))
                return true;
        }
    }
    return false;
}

static Map records_by_id(Arena *arena, const Snapshot *snapshot) {
    Map by_id = {.arena = arena};
    for (FileId file = 0; file < snapshot->count; file++)
        if (plain_id(arena, snapshot->records[file]).len)
            *map_slot(&by_id, plain_id(arena, snapshot->records[file])) =
                (void *)&snapshot->records[file];
    return by_id;
}

bool shortfall_in_pairs(Arena *arena, const Snapshot *after, const Record *old, const Record *now) {
    if (!after->settings->paired_keys)
        return false;
    Map by_id = records_by_id(arena, after);
    return gains_a_lone_key(arena, &by_id, old, now);
}

FileIdList shortfalls_find(Arena *arena, const Snapshot *after, const Record *const *before) {
    const Settings *settings = after->settings;
    FileIdList found = {0};
    if (!settings->only_statuses.count && !settings->required_sections.count &&
        !settings->plain_dates && !settings->paired_keys)
        return found;
    Map by_id = records_by_id(arena, after);
    for (FileId file = 0; file < after->count; file++) {
        const Record *old = before[file];
        const Record *now = after->records[file];
        /* Quotes only bring to light what a broken record said all along. */
        if (old == now || record_is_broken(old))
            continue;
        if (shortfall_in_status(settings, old, now) || date_falls_short(settings, old, now) ||
            loses_a_section(arena, after, old, now) ||
            (settings->paired_keys && gains_a_lone_key(arena, &by_id, old, now)))
            PUSH(arena, &found, file);
    }
    return found;
}
