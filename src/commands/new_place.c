#include "commands/new_place.h"

#include "base/path.h"
#include "base/poll.h"
#include "discovery/evidence.h"
#include "repo/folder.h"
#include "words/lexicon.h"

#define FIRST_FOLDER STR("docs/adr")

/* The record's folder, or the one above those that sort by status. Of one a year or a month, as in
 * `adr/2024/05`, the present one. */
static Str place_beside(const CommandRun *command, const Identity *record, Str here) {
    static Pattern period = {.source = "(?<![^/])(?:19|20)\\d\\d(/(?:0[1-9]|1[0-2]))?$"};
    Str place = folder_unsorted(record->place);
    Match match;
    if (str_equal(place, here) || !pattern_find(&period, place, &match) ||
        catalog_is_collection(command_snapshot(command)->catalog, place))
        return place;
    Str now = str_format(command->arena, "%04d/%02d", command->today.year, command->today.month);
    return CONCAT(command->arena, str_slice(place, 0, place.len - match.group[0].len),
                  str_slice(now, 0, match.group[0].len));
}

/* The nearest records vote. */
static Poll poll_places(const CommandRun *command, Str here) {
    const Snapshot *snapshot = command_snapshot(command);
    Poll places = {.arena = command->arena};
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *record = snapshot->records[i]->identity;
        size_t distance = command_distance(command, record);
        if (distance > least || folder_lies_in_archive(record->place))
            continue;
        if (distance < least)
            places = (Poll){.arena = command->arena};
        least = distance;
        poll_cast(&places, place_beside(command, record, here), NULL);
    }
    return places;
}

/* With no record in reach: an empty collection, or else a first one. */
static bool choose_first_place(const CommandRun *command, Str *place) {
    Workspace *workspace = command->project->workspace;
    StrList collections = workspace->catalog.collections;
    *place = collections.count ? collections.items[0] : FIRST_FOLDER;
    if (collections.count)
        return true;
    if (workspace->other_markup.count)
        return workspace_check_found(workspace, command->error);
    StrList tree = workspace_tree(workspace);
    Poll outlined = {.arena = command->arena};
    EACH (const Str, path, tree) {
        FileName name = name_of_path(*path);
        if (name.kind != NAME_NUMBERED || !name_is_document(*path))
            continue;
        /* Records that keep no status have only their sections to show. */
        Str folder = name_place(name, *path);
        Evidence evidence = evidence_of(workspace, command->project->settings, *path);
        if ((evidence & HAS_CONTEXT) && (evidence & HAS_DECISION) &&
            !path_is_foreign(workspace, command->project->settings, command->arena, *path))
            poll_cast(&outlined, folder, NULL);
        if (prefix_is_general(name.number.prefix) ||
            prefix_is_general(str_trim_end(path_name(folder), "s")) ||
            poll_share(&outlined, folder).yes >= FEWEST_FOR_A_HABIT)
            return error_set(command->error, ERROR_USAGE,
                             "%.*s looks like a record, but is in no collection; name the folder "
                             "for new records under `collections` in .adrfix.yml",
                             FMT(workspace_show(workspace, command->arena, *path)));
    }
    return true;
}

/* The folder with most records that came after the last of `place`. A package's records say nothing
 * of the rest. */
static Answer find_later(const CommandRun *command, Str here, Str place) {
    const Snapshot *snapshot = command_snapshot(command);
    Share dated = {0};
    int last = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (!str_equal(place_beside(command, snapshot->records[i]->identity, here), place))
            continue;
        Date day = record_day(snapshot->records[i]);
        share_cast(&dated, date_is_real(day));
        if (date_is_real(day) && date_number(day) > last)
            last = date_number(day);
    }
    Poll later = {.arena = command->arena};
    for (size_t i = 0; i < snapshot->count && is_majority(dated); i++) {
        Str theirs = place_beside(command, snapshot->records[i]->identity, here);
        Date day = record_day(snapshot->records[i]);
        Str below = theirs;
        if (date_is_real(day) && date_number(day) > last && !folder_lies_in_archive(theirs) &&
            command_distance(command, snapshot->records[i]->identity) != SIZE_MAX &&
            !IS_LISTED(str_cut(&below, '/'), packages))
            poll_cast(&later, theirs, NULL);
    }
    return poll_commonest(&later);
}

static uint64_t highest_in(const CommandRun *command, Str here, Str place) {
    const Snapshot *snapshot = command_snapshot(command);
    uint64_t highest = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *record = snapshot->records[i]->identity;
        if (str_equal(place_beside(command, record, here), place) && record->number > highest)
            highest = record->number;
    }
    return highest;
}

/* The folder that has records of its own, and all the others below it; else unset. */
static Str find_parent(const Poll *places) {
    EACH (Answer *const, parent, places->answers) {
        bool has_all = (*parent)->votes > 1;
        EACH (Answer *const, other, places->answers)
            has_all &= path_within((*other)->text, (*parent)->text);
        if (has_all)
            return (*parent)->text;
    }
    return (Str){0};
}

/* Most records decide, unless several later ones are elsewhere. The topic of a new record is not
 * known, so it goes above the folders for topics, if that is in use as well. */
static bool choose_among(const CommandRun *command, const Poll *places, Str here, Str *place) {
    const Workspace *workspace = command->project->workspace;
    Arena *arena = command->arena;
    Str largest = *place = poll_commonest(places).text;
    Answer later = find_later(command, here, largest);
    Str parent = places->answers.count > 1 ? find_parent(places) : (Str){0};
    bool has_habit = poll_habit(places).votes;
    const char *reason = "most records";
    if (str_is_set(parent) &&
        (!has_habit || (later.votes && str_equal(later.text, parent)) ||
         highest_in(command, here, parent) > highest_in(command, here, largest))) {
        *place = parent;
        reason = "the others in it";
    } else if (later.votes >= FEWEST_FOR_A_HABIT) {
        *place = later.text;
        reason = "the latest records";
    }
    Answer rival = {0};
    EACH (Answer *const, other, places->answers)
        if (!str_equal((*other)->text, *place) && (*other)->votes > rival.votes)
            rival = **other;
    if (rival.votes == 0)
        return true;
    Str shown = workspace_show(workspace, arena, rival.text);
    bool is_clear = has_habit || str_is_set(parent) || !str_equal(*place, largest);
    if (!is_clear)
        return error_set(
            command->error, ERROR_USAGE,
            "there are records in %zu folders, such as %.*s and %.*s; choose one with -C DIR",
            places->answers.count, FMT(workspace_show(workspace, arena, *place)), FMT(shown));
    if (rival.votes >= FEWEST_FOR_A_HABIT || !has_habit)
        session_notice(command->session,
                       str_format(arena,
                                  "took the folder with %s; for another, such as %.*s, use -C DIR",
                                  reason, FMT(shown)));
    return true;
}

/* The user is in a folder that is made for records, and has none yet. */
static bool start_collection(const CommandRun *command, Str here) {
    return !command->project->settings->collections.count ||
           error_set(command->error, ERROR_USAGE,
                     "%.*s is no collection; add it to `collections` in .adrfix.yml", FMT(here));
}

bool new_place_choose(const CommandRun *command, const Record *older, Str *place) {
    const Workspace *workspace = command->project->workspace;
    Arena *arena = command->arena;
    Str here = *place = path_relative(arena, workspace->root, workspace->directory);
    Poll places = poll_places(command, here);
    const Str *around = catalog_collection_around(&workspace->catalog, here);
    bool has_any_below =
        places.voters && path_within(poll_commonest(&places).text, folder_unsorted(here));
    if (here.len && around &&
        (has_any_below ? poll_share(&places, folder_unsorted(here)).yes : around->len))
        return true;
    if (here.len && !around && !has_any_below && collection_has_usual_name(here))
        return start_collection(command, here);
    if (places.voters == 0)
        return choose_first_place(command, place);
    if (older && !folder_lies_in_archive(older->identity->place) &&
        (!has_any_below || path_within(older->identity->place, here))) {
        *place = place_beside(command, older->identity, here);
        return true;
    }
    return choose_among(command, &places, here, place);
}

Str new_place_by_status(Str place, RecordList series) {
    Str found = {0};
    EACH (const Record *const, record, series) {
        Str theirs = (*record)->identity->place;
        if (str_equal(theirs, place) || !path_within(theirs, place))
            return place;
        Status status = folder_status(theirs);
        if (status == STATUS_PROPOSED || (!found.len && status == STATUS_ACCEPTED))
            found = theirs;
    }
    return found.len ? found : place;
}
