#include "os/parallel.h"
#include "rules/check.h"
#include "style/unfilled.h"

/* The records that share a template, and what they have left of it. */
typedef struct {
    const Blanks *blanks;
    Poll kept;
    size_t records;
} Folder;

typedef struct {
    const Record *record;
    Folder *folder;
    Unfilled leftover;
} Sighting;

typedef VEC(Sighting) SightingList;

/* A record past proposal. */
typedef struct {
    const Record *record;
    Folder *folder;
    UnfilledList leftovers;
} Settled;

typedef VEC(Settled) SettledList;

/* Words that most records keep are the template's for good, whatever the settings. */
static bool stands(const Check *check, const Sighting *found) {
    Unfilled left = found->leftover;
    Share keeping = {poll_share(&found->folder->kept, left.text).yes, found->folder->records};
    return is_habit(keeping) &&
           (left.kind == LEFT_GUIDANCE || settings_let_habits_stand(check->settings));
}

/* Nobody goes back to finish a retired record. It still shows what the team leaves in. */
static bool is_wanted(const Check *check, const Record *record) {
    return record_is_in_force(record) || !snapshot_has_own_ways(check->snapshot);
}

static void report(Check *check, const Sighting *found) {
    static const char *const MESSAGES[] = {
        [LEFT_PLACEHOLDER] = "is the template's placeholder; fill it in, or remove it",
        [LEFT_GUIDANCE] = "is the template's guidance; put this record's words in its place",
        [LEFT_EMPTY_SECTION] = "has nothing below it; fill in that section"};
    Unfilled left = found->leftover;
    Spot spot = {span_of(found->record->document.text, left.text), .value = left.text};
    check_report(check, found->record, spot, "`%s` %s", excerpt(check, left.text),
                 MESSAGES[left.kind]);
}

static SettledList list_settled(const Check *check, Arena *arena) {
    Map folders = {arena};
    SettledList settled = {0};
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        const Record *template = snapshot_template(check->snapshot, record->identity->place);
        if ((!template && !check->settings->required_sections.count) ||
            !(record_is_in_force(record) || status_is_retired(record_status(record))) ||
            record_is_template(record))
            continue;
        Folder *folder = MAP_ENTRY(&folders, record->identity->place, Folder);
        if (!folder->records++)
            *folder = (Folder){blanks_of(arena, template), {arena}, 1};
        PUSH(arena, &settled, (Settled){record, folder});
    }
    return settled;
}

static void find_leftovers(void *all, size_t index, Arena *arena) {
    Settled *one = &((SettledList *)all)->items[index];
    one->leftovers = unfilled_in(arena, one->folder->blanks, one->record);
}

static void check_records(Check *check) {
    Arena scratch = {0};
    SettledList settled = list_settled(check, &scratch);
    parallel_for(&scratch, settled.count, find_leftovers, &settled, (Progress){0});
    SightingList sightings = {0};
    EACH (const Settled, one, settled) {
        Map voted = {.arena = &scratch};
        EACH (const Unfilled, leftover, one->leftovers) {
            if (map_add(&voted, leftover->text))
                poll_cast(&one->folder->kept, leftover->text, NULL);
            PUSH(&scratch, &sightings, (Sighting){one->record, one->folder, *leftover});
        }
    }
    EACH (const Sighting, sighting, sightings)
        if (!stands(check, sighting) && is_wanted(check, sighting->record))
            report(check, sighting);
    arena_free(&scratch);
}

const Rule rule_unfilled_template = {
    .name = "unfilled-template",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_records,
    .finds = "A template's text, or an empty required section, in a record past proposal",
    .why = "The record was settled with a part unwritten. A placeholder of the collection's "
           "template counts, and so does its guidance, but not in code or a comment. The required "
           "sections are those of `required-sections`, and the template's context, decision and "
           "consequences unless it calls them optional. A section has one finding at most. With no "
           "settings, what most records leave in stands, and retired records are left alone.",
    .fix = "None.",
    .example = " ## Context\n"
               " \n"
               " {Say here what forces this choice.}\n",
};
