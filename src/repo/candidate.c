#include "repo/candidate.h"

#include "base/map.h"
#include "base/path.h"

static Str place_of(const Candidate *candidate) {
    return name_place(candidate->name, candidate->path);
}

/* Categories are counted in one or two digits. */
static bool may_be_a_category(FileName name) {
    return name.kind == NAME_NUMBERED && !name.number.prefix.len && name.number.digits.len <= 2;
}

void candidates_pass_over_categories(Arena *scratch, CandidateList candidates, Str collection) {
    Map with_marked = {.arena = scratch};
    Map with_any = {.arena = scratch};
    map_add(&with_marked, collection);
    EACH (Candidate *const, one, candidates)
        if (!(*one)->passed_over)
            map_add((*one)->name.kind == NAME_PLAIN ? &with_any : &with_marked, place_of(*one));
    EACH (Candidate *const, at, candidates) {
        Candidate *one = *at;
        Str folder = path_folder(one->path);
        one->passed_over |=
            one->name.is_folders && (map_get(&with_marked, folder) ||
                                     (may_be_a_category(one->name) && map_get(&with_any, folder)));
    }
}

static bool is_a_subfolders_front_page(const Candidate *one, Str collection) {
    return one->name.kind == NAME_PLAIN && name_is_front_page(path_name(one->path)) &&
           path_folder(one->path).len > collection.len;
}

void candidates_take_front_pages(CandidateList candidates, Str collection,
                                 const Workspace *workspace, const Settings *settings) {
    if (!workspace->reads_as_record || settings->filename_pattern.source)
        return;
    EACH (Candidate *const, one, candidates)
        if (!(*one)->passed_over)
            return;
    Arena scratch = {0};
    Map categories = {.arena = &scratch};
    Map taken = {.arena = &scratch};
    EACH (Candidate *const, one, candidates)
        if (is_a_subfolders_front_page(*one, collection) &&
            workspace->reads_as_record(workspace, settings, (*one)->path)) {
            map_add(&taken, (*one)->path);
            map_add(&categories, path_folder(path_folder((*one)->path)));
        }
    Map served = {.arena = &scratch};
    EACH (Candidate *const, at, candidates) {
        Candidate *one = *at;
        Str folder = path_folder(one->path);
        FileName name = {NAME_PLAIN, path_name(folder), .is_folders = true};
        if (!map_get(&taken, one->path) || map_get(&categories, folder) || name_is_template(name) ||
            !map_add(&served, folder))
            continue;
        one->name = name;
        one->passed_over = false;
    }
    arena_free(&scratch);
}

static Str without_language(Arena *scratch, Str path) {
    Str stem = name_stem(path);
    return CONCAT(scratch, str_slice(stem, 0, str_find_last(stem, '.')), str_from(path, stem.len));
}

/* A second name for a record, or a translation such as 0005-x.de.md, is no record of its own. */
static void demote_copies(Arena *scratch, CandidateList candidates) {
    Map taken = {.arena = scratch};
    EACH (Candidate *const, one, candidates)
        if (!(*one)->real_path.len && !(*one)->passed_over && (*one)->role == ROLE_RECORD)
            map_add(&taken, (*one)->path);
    EACH (Candidate *const, at, candidates) {
        Candidate *one = *at;
        bool is_copy =
            (str_has_any(one->name.stem, ".") &&
             map_get(&taken, without_language(scratch, one->path))) ||
            (one->real_path.len && !one->passed_over && !map_add(&taken, one->real_path));
        if (is_copy && one->role == ROLE_RECORD)
            one->role = ROLE_COMPANION;
    }
}

static bool is_a_record(const Candidate *one) {
    return one->role == ROLE_RECORD && !one->passed_over && one->name.kind != NAME_PLAIN;
}

/* What two files must share to lay claim to one name. */
static Str claim_of(Arena *scratch, const Candidate *one, Str place) {
    if (one->name.kind == NAME_DATED)
        return str_format(scratch, "%.*s/%.*s", FMT(place), FMT(one->name.stem));
    Number number = one->name.number;
    Str prefix = prefix_is_usual(number.prefix) ? (Str){0} : number.prefix;
    return str_format(scratch, "%.*s/%.*s/%llu%.*s", FMT(place), FMT(prefix),
                      (unsigned long long)str_to_number(number.digits), number.suffix != 0,
                      &number.suffix);
}

static Str with_title(Arena *scratch, Str claim, Str title) {
    return str_format(scratch, "%.*s/%.*s", FMT(claim), FMT(title));
}

static bool is_lesser(const Candidate *one) {
    return one->name.is_tagged || title_is_annex(one->name.title);
}

/* An annex, or a record that a tag has retired, leaves the number to the one that is neither. */
static void demote_annexes(Arena *scratch, CandidateList sharing) {
    Map held = {.arena = scratch};
    EACH (Candidate *const, one, sharing) {
        Str claim = claim_of(scratch, *one, place_of(*one));
        map_add(&held, with_title(scratch, claim, name_without_language((*one)->name.title)));
        if (!is_lesser(*one))
            map_add(&held, claim);
    }
    EACH (Candidate *const, at, sharing) {
        Candidate *one = *at;
        Str claim = claim_of(scratch, one, place_of(one));
        Str original = title_annotated(name_without_language(one->name.title));
        if ((is_lesser(one) && map_get(&held, claim)) ||
            (str_is_set(original) && map_get(&held, with_title(scratch, claim, original))))
            one->role = ROLE_COMPANION;
    }
}

/* Of 0005-x.en.md and 0005-x.fr.md, with no 0005-x.md, the first stands for both. */
static void demote_translations(Arena *scratch, CandidateList sharing) {
    Map seen = {.arena = scratch};
    EACH (Candidate *const, at, sharing) {
        Candidate *one = *at;
        Str title = name_without_language(one->name.title);
        if (is_a_record(one) && title.len < one->name.title.len &&
            !map_add(&seen, with_title(scratch, claim_of(scratch, one, place_of(one)), title)))
            one->role = ROLE_COMPANION;
    }
}

/* Those with a number that another has too, in any place. Most collections have none. */
static CandidateList find_sharing(Arena *scratch, CandidateList candidates) {
    Map first = {.arena = scratch};
    Map listed = {.arena = scratch};
    CandidateList sharing = {0};
    EACH (Candidate *const, one, candidates) {
        if (!is_a_record(*one))
            continue;
        Str digits = (*one)->name.number.digits;
        Str key = digits.len ? str_from(digits, str_skip_set(digits, 0, "0")) : (*one)->name.stem;
        Candidate *earlier = map_get(&first, key);
        if (!earlier) {
            *map_slot(&first, key) = *one;
            continue;
        }
        if (map_add(&listed, key))
            PUSH(scratch, &sharing, earlier);
        PUSH(scratch, &sharing, *one);
    }
    return sharing;
}

/* Beside 0007-x.md, or in `assets` below it, 0007-x/README.md describes the attachments. And a
 * folder has only one record, even if it has both a README and an index. */
static void demote_front_pages(Arena *scratch, CandidateList sharing) {
    Map files = {.arena = scratch};
    Map folders = {.arena = scratch};
    EACH (Candidate *const, one, sharing)
        if (is_a_record(*one) && !(*one)->name.is_folders)
            map_add(&files, claim_of(scratch, *one, place_of(*one)));
    EACH (Candidate *const, at, sharing) {
        Candidate *one = *at;
        if (one->name.is_folders &&
            (map_get(&files, claim_of(scratch, one, place_of(one))) ||
             map_get(&files, claim_of(scratch, one, path_folder(place_of(one)))) ||
             !map_add(&folders, path_folder(one->path))))
            one->role = ROLE_COMPANION;
    }
}

void candidates_demote(Arena *scratch, CandidateList candidates) {
    demote_copies(scratch, candidates);
    CandidateList sharing = find_sharing(scratch, candidates);
    demote_annexes(scratch, sharing);
    demote_translations(scratch, sharing);
    demote_front_pages(scratch, sharing);
}
