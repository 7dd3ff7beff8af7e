#include "engine/house.h"

#include "config/config_file.h"

typedef struct {
    SuggestionList suggestions;
    size_t errors;
    size_t changes;
} Trial;

/* Through the very text that `init` would write. */
static Settings *settings_from(Arena *arena, SuggestionList suggestions) {
    Settings *settings = NEW(arena, Settings);
    Error error = {0};
    config_parse(arena, (Str){0}, suggestions_write(arena, suggestions), NULL, settings, &error);
    error_free(&error);
    return settings;
}

static Trial try_out(const Project *project, SuggestionList suggestions) {
    Arena arena = {0};
    Request request = {.is_a_trial = true};
    Project copy = *project;
    copy.request = &request;
    copy.minds_readers = true;
    Plan plan;
    project_adopt(&copy, &arena, settings_from(&arena, suggestions), NULL);
    plan_make(&copy, &plan);
    Trial trial = {suggestions, .changes = plan.fixes};
    EACH (Diagnostic *const, diagnostic, plan.remaining)
        trial.errors += (*diagnostic)->level == LEVEL_ERROR;
    plan_free(&plan);
    arena_free(&arena);
    return trial;
}

SuggestionList house_choose(const Project *project) {
    Arena *arena = project->workspace->arena;
    Snapshot snapshot = project_snapshot(project, arena, project_legible_records(project, arena));
    Habits habits = habits_count(arena, &snapshot, project->backdrop.readers);
    if (!project->settings->detected)
        return house_style(arena, &habits,
                           (Outset){STR("chosen with --profile"),
                                    project->settings->convention.profile, .is_fixed = true});

    /* Blueprint is no candidate on its own: it leaves fewer errors only by retiring unasked. */
    Profile detected = project->detection.convention.profile;
    Str fewer_errors = STR("a repair leaves the fewest errors under it");
    const Outset outsets[] = {{project->detection.reason, detected},
                              {project->detection.reason, detected, .forward_only = true},
                              {fewer_errors, PROFILE_MADR},
                              {fewer_errors, PROFILE_MADR, .forward_only = true},
                              {fewer_errors, PROFILE_FORWARD}};
    Trial best = {0};
    EACH_IN (const Outset, outset, outsets) {
        bool is_own = str_equal(outset->reason, project->detection.reason);
        if ((!is_own && (outset->profile == detected || best.errors == 0)) ||
            (outset->forward_only && !habits_allow_forward_only(&habits, outset->profile)))
            continue;
        Trial trial = try_out(project, house_style(arena, &habits, *outset));
        if (outset == outsets || trial.errors < best.errors ||
            (is_own && trial.errors == best.errors && trial.changes < best.changes))
            best = trial;
    }
    return best.suggestions;
}

const Reader *house_find_reader(const Project *project, const Plan *plan, Str *held_words) {
    const Reader *reader = NULL;
    EACH (const Rewording, rewording, plan->rewordings) {
        /* Where most references are IDs, a reader takes IDs, and the others are slips. */
        if (reader ||
            (rewording->is_reference_style &&
             habits_reference_style(project->records, project_count(project)) == REFER_BY_ID))
            continue;
        reader = rewording_reader(project->backdrop.readers, *rewording, held_words);
        *held_words = str_copy(project->workspace->arena, *held_words);
    }
    return reader;
}

void house_adopt(Project *project) {
    Arena *arena = project->workspace->arena;
    Settings *settings = settings_from(arena, house_choose(project));
    settings->detected = true;
    settings->convention.daci = project->settings->convention.daci;
    project->minds_readers = true;
    project_adopt(project, arena, settings, NULL);
}

const Reader *house_plan(Project *project, Plan *plan, Str *held_words) {
    plan_make(project, plan);
    if (!project->settings->detected || project->request->ignore_readers)
        return NULL;
    const Reader *reader = house_find_reader(project, plan, held_words);
    if (!reader)
        return NULL;
    plan_free(plan);
    house_adopt(project);
    plan_make(project, plan);
    return reader;
}
