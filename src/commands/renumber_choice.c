/* Which records move, and to which numbers. */
#include "base/path.h"
#include "commands/next_number.h"
#include "commands/renumber.h"
#include "git/base.h"
#include "git/history.h"
#include "repo/inventory.h"

typedef VEC(const Identity *) IdentityList;

typedef struct {
    Renumbering *renumbering;
    const Catalog *catalog;
    Git git;
    StrList tips; /* of the base branch */
} Choice;

static Series series_of(const Identity *record) {
    return (Series){record->place, record->prefix};
}

static bool has_dead_link_to(const Record *holder, uint64_t value) {
    EACH (const LinkFault, fault, holder->link_faults) {
        Str file = fault->kind == LINK_DEAD ? link_path(fault->link.target) : (Str){0};
        FileName name = name_of_path(file);
        if (name_is_markdown(file) && name.kind == NAME_NUMBERED &&
            str_to_number(name.number.digits) == value)
            return true;
    }
    return false;
}

/* A reference that leads nowhere today would come to mean the record. */
static bool is_awaited(const Choice *choice, uint64_t value) {
    const Project *project = choice->renumbering->project;
    for (size_t i = 0; i < project_file_count(project); i++)
        if (has_dead_link_to(project->records[i], value))
            return true;
    for (size_t i = 0; i < choice->catalog->record_count; i++) {
        EACH (const Relation, relation, choice->renumbering->project->records[i]->relations) {
            const Reference *reference = &relation->reference;
            Str digits = str_from(reference->text, str_until(reference->text, "0123456789"));
            if ((reference->kind == REFERENCE_UNKNOWN || reference->kind == REFERENCE_NUMBER) &&
                str_to_number(digits) == value)
                return true;
        }
    }
    return false;
}

static bool move_to_next(Choice *choice, const Identity *record) {
    Renumbering *renumbering = choice->renumbering;
    uint64_t number = 0;
    if (!next_number(renumbering->project, series_of(record), &number, renumbering->error))
        return false;
    bool spans_folders = series_spans_folders(renumbering->project, series_of(record));
    EACH (const NewNumber, taken, renumbering->numbers)
        if (taken->number >= number && str_equal(taken->record->prefix, record->prefix) &&
            (spans_folders ? taken->record->collection == record->collection
                           : str_equal(taken->record->place, record->place)))
            number = taken->number + 1;
    while (is_awaited(choice, number))
        number++;
    PUSH(renumbering->arena, &renumbering->numbers, (NewNumber){record, number});
    return true;
}

static bool has_number(const Identity *other, const Identity *record, uint64_t number) {
    return other->digits.len && other->number == number && str_equal(other->prefix, record->prefix);
}

static bool check_free(const Choice *choice, const Identity *record, uint64_t number) {
    Renumbering *renumbering = choice->renumbering;
    bool spans_folders = series_spans_folders(renumbering->project, series_of(record));
    EACH (const Identity, other, choice->catalog->identities)
        if (has_number(other, record, number) &&
            (str_equal(other->place, record->place) ||
             (spans_folders && other->collection == record->collection)))
            return error_set(renumbering->error, ERROR_USAGE,
                             "the number %.*s belongs to %.*s; leave NUMBER out for the next that "
                             "is free",
                             FMT(other->digits), FMT(renumber_show(renumbering, other->path)));
    StrList gained = git_gained_since(choice->git, choice->tips);
    EACH (const Str, path, gained) {
        Identity other =
            inventory_identify(renumbering->arena, renumbering->project->settings,
                               choice->catalog->collections.items[record->collection], *path);
        if (has_number(&other, record, number) && str_equal(other.place, record->place) &&
            !str_equal(other.title, record->title))
            return error_set(renumbering->error, ERROR_USAGE,
                             "the number %.*s belongs to %.*s on the base branch; leave NUMBER out "
                             "for the next that is free",
                             FMT(other.digits), FMT(renumber_show(renumbering, *path)));
    }
    return true;
}

static bool move_named(Choice *choice, Str file, Str number) {
    Renumbering *renumbering = choice->renumbering;
    const Identity *record = NULL;
    EACH (const Identity, identity, choice->catalog->identities)
        if (identity->role == ROLE_RECORD &&
            (str_equal(identity->path, file) ||
             (identity->place.len < identity->folder.len && str_equal(identity->folder, file))))
            record = identity;
    const char *problem = !workspace_has(renumbering->workspace, file) ? ": no such file or folder"
                          : !record ? " is no record; `adrfix list` shows those that there are"
                          : !record->digits.len
                              ? " has no number in its name, so there is none to change"
                              : NULL;
    if (problem)
        return error_set(renumbering->error, ERROR_USAGE, "%.*s%s",
                         FMT(renumber_show(renumbering, file)), problem);
    if (!str_is_set(number))
        return move_to_next(choice, record);
    PUSH(renumbering->arena, &renumbering->numbers, (NewNumber){record, str_to_number(number)});
    return check_free(choice, record, str_to_number(number));
}

/* Its path, and those that it had before under the same number. */
static StrList paths_of(const Choice *choice, const Identity *record) {
    const Renames *renames = workspace_renames(choice->renumbering->workspace);
    StrList paths = {0};
    for (Str path = record->path; str_is_set(path) && !str_list_has(paths, path);
         path = renames_next(&renames->backwards, path)) {
        if (paths.count && str_to_number(name_of_path(path).number.digits) != record->number)
            break;
        PUSH(choice->git.arena, &paths, path);
    }
    return paths;
}

/* 0 if it has none. */
static int day_of(const Choice *choice, const Identity *identity) {
    return date_number(record_day(choice->renumbering->project->records[identity->index]));
}

/* Below 0 if `a` has the better right to the number; 0 if nothing says. A remote copy of the base
 * branch is asked first, because a pull puts one's own commits first in the local one. */
static int compare_claims(const Choice *choice, const Identity *a, const Identity *b) {
    EACH (const Str, tip, choice->tips) {
        uint64_t first = git_arrival(choice->git, *tip, paths_of(choice, a));
        uint64_t second = git_arrival(choice->git, *tip, paths_of(choice, b));
        if (first != second)
            return COMPARE(first, second);
    }
    int first = day_of(choice, a);
    int second = day_of(choice, b);
    return first && second ? COMPARE(first, second) : 0;
}

static bool are_twins(const Identity *a, const Identity *b) {
    return b->twin && has_number(b, a, a->number) && a->suffix == b->suffix &&
           str_equal(a->place, b->place);
}

static bool settle(Choice *choice, IdentityList twins) {
    Renumbering *renumbering = choice->renumbering;
    for (size_t i = 1; i < twins.count; i++) {
        for (size_t at = i; at && compare_claims(choice, twins.items[at], twins.items[at - 1]) < 0;
             at--) {
            const Identity *earlier = twins.items[at];
            twins.items[at] = twins.items[at - 1];
            twins.items[at - 1] = earlier;
        }
    }
    const Identity *keeper = twins.items[0];
    for (size_t i = 1; i < twins.count; i++) {
        const Identity *twin = twins.items[i];
        if (titles_are_versions(keeper->title, twin->title))
            continue;
        if (compare_claims(choice, keeper, twin) >= 0)
            renumber_leave(renumbering, twin->path, 0,
                           str_format(renumbering->arena,
                                      "it shares its number with %.*s, and neither git nor their "
                                      "dates say which came later; name the one to move: `adrfix "
                                      "renumber FILE`",
                                      FMT(renumber_show(renumbering, keeper->path))));
        else if (!move_to_next(choice, twin))
            return false;
    }
    return true;
}

static bool settle_all(Choice *choice) {
    Arena *arena = choice->renumbering->arena;
    const Identity *records = choice->catalog->identities.items;
    bool *is_settled = NEW_ARRAY(arena, bool, choice->catalog->record_count);
    for (size_t first = 0; first < choice->catalog->record_count; first++) {
        if (!records[first].twin || is_settled[first])
            continue;
        IdentityList twins = {0};
        for (size_t i = first; i < choice->catalog->record_count; i++) {
            if (i != first && !are_twins(&records[first], &records[i]))
                continue;
            is_settled[i] = true;
            PUSH(arena, &twins, &records[i]);
        }
        if (twins.count > 1 && !settle(choice, twins))
            return false;
    }
    Renumbering *renumbering = choice->renumbering;
    StrList undecided = renumbering->command->output.leftovers;
    return renumbering->numbers.count || !undecided.count ||
           error_set(renumbering->error, ERROR_USAGE, "%.*s",
                     FMT(str_join(arena, undecided, "\n")));
}

bool renumber_choose(Renumbering *renumbering, Str file, Str number) {
    Choice choice = {renumbering,
                     &renumbering->workspace->catalog,
                     {renumbering->arena, renumbering->workspace->root}};
    return git_base_tips(choice.git, renumbering->project->request->base, &choice.tips,
                         renumbering->error) &&
           (str_is_set(file) ? move_named(&choice, file, number) : settle_all(&choice));
}
