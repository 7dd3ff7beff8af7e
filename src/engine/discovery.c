#include "engine/discovery.h"

#include "base/path.h"
#include "base/pattern.h"
#include "os/file.h"
#include "repo/survey.h"
#include "repo/tree.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { BYTES_OF_EVIDENCE = 32 * 1024 };

static Str read_start(Arena *scratch, const Workspace *workspace, Str path) {
    const Buffer *buffer = files_buffer(&workspace->files, path);
    Str text = {0};
    if (buffer)
        text = buffer->text;
    else if (!file_read(scratch, path_join(scratch, workspace->root, path), BYTES_OF_EVIDENCE,
                        &text, NULL))
        return STR("");
    if (text.len > BYTES_OF_EVIDENCE)
        text = str_slice(text, 0, str_find_last(str_slice(text, 0, BYTES_OF_EVIDENCE), '\n') + 1);
    return str_copy(scratch, text);
}

typedef struct {
    bool has[PART_COUNT];
} Outline;

/* A heading may go on with a translation or a subject: `Kontext (Context)`, `Decision: Redis`. */
static Outline read_outline(Str text) {
    static Pattern telling = {.source = "(?i)^(?:" USUAL_PREFIX ID_GAP "\\d|consequences$)|"
                                        "decision record" ID_GAP "\\d"};
    Outline outline = {0};
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (str_at(line, 0) != '#')
            continue;
        Str name = without_decoration(str_from(line, str_skip_set(line, 0, "# \t0123456789.")));
        size_t length = 0;
        const Term *term = lexicon_find(TERM_HEADING, name, &length);
        Str rest = str_trim(str_from(name, length));
        if (term && (!rest.len || is_one_of(rest.data[0], ":(/") || str_starts(rest, STR("（"))))
            outline.has[term->meaning] = true;
        outline.has[PART_DECISION] |= pattern_find(&telling, name, NULL);
    }
    return outline;
}

/* Tasks and posts are `done`, `pending` or a `draft`; only proposals are accepted or rejected.
 * Invoices are `approved` too, so another word than the five needs a record's opening section. */
static bool is_a_verdict(StatusText status, Outline outline) {
    static Pattern unfinished = {.source = "(?i)^(?:draft|wip|pending|awaiting|in|under)\\b"};
    if (status.value == STATUS_NONE || status.completed)
        return false;
    if (status_named(status.word) || status.allowed || status.value == STATUS_SUPERSEDED)
        return true;
    const Term *term = lexicon_get(TERM_STATUS, status.word);
    bool is_a_draft = status.value == STATUS_PROPOSED &&
                      ((term && term->everyday) || pattern_find(&unfinished, status.word, NULL));
    return outline.has[PART_CONTEXT] && !is_a_draft;
}

static Testimony hear(Arena *scratch, const Settings *settings, Str path, Str text) {
    Catalog catalog = {0};
    PUSH(scratch, &catalog.identities,
         identity_make(scratch, path, name_of_path(path), path_folder(path), 0, ROLE_RECORD));
    catalog_index(scratch, &catalog);
    const Record *record =
        record_read(scratch, (RecordSource){catalog.identities.items, text}, settings, &catalog);
    const StatedStatus *status = record_stated_status(record);
    Outline outline = read_outline(text);
    if (!status)
        return outline.has[PART_CONTEXT] && outline.has[PART_DECISION] ? TESTIMONY_OUTLINE
                                                                       : TESTIMONY_NONE;
    if (outline.has[PART_DECISION])
        return TESTIMONY_DECISION;
    return is_a_verdict(status->text, outline) ? TESTIMONY_VERDICT : TESTIMONY_STATUS;
}

static Testimony witness(const Workspace *workspace, const Settings *settings, Str path) {
    if (!name_is_markdown(path))
        return TESTIMONY_NONE;
    Arena scratch = {0};
    Testimony testimony = hear(&scratch, settings, path, read_start(&scratch, workspace, path));
    arena_free(&scratch);
    return testimony;
}

Testimony discovery_testimony(const Project *project, Str path) {
    return witness(project->workspace, project->settings, path);
}

bool discovery_reads_as_record(const Workspace *workspace, const Settings *settings, Str path) {
    Testimony testimony = witness(workspace, settings, path);
    return testimony == TESTIMONY_VERDICT || testimony == TESTIMONY_DECISION;
}

static Survey survey_of(const Project *project) {
    return (Survey){project->workspace, project->settings, witness,
                    project->workspace->catalog.collections};
}

static Str from_root(const Workspace *workspace, const NamedPath *named) {
    return path_relative(workspace->arena, workspace->root, named->path);
}

/* Whether there is a record, read or not, in the folder. */
static bool yields(const Workspace *workspace, Str folder) {
    EACH (const Identity, identity, workspace->catalog.identities)
        if (path_within(identity->path, folder))
            return true;
    return false;
}

static bool usual_places_yield(const Project *project) {
    EACH (const Str, folder, project->workspace->usual)
        if (yields(project->workspace, *folder))
            return true;
    return project->settings->collections.count > 0;
}

/* The PATHs and changed files that may lead to a further collection. */
static StrList find_leads(Survey *survey) {
    const Workspace *workspace = survey->workspace;
    bool takes_files = survey->settings->collections.count == 0;
    StrList leads = {0};
    EACH (const NamedPath, named, workspace->named) {
        Str path = from_root(workspace, named);
        if (named->is_folder
                ? catalog_collection_around(&workspace->catalog, path) || yields(workspace, path)
                : !takes_files || !survey_could_take(survey, path))
            continue;
        PUSH(workspace->arena, &leads, path);
        if (named->is_folder)
            PUSH(workspace->arena, &survey->asked, path);
    }
    if (workspace->narrowing && takes_files)
        EACH (const Str, path, workspace->narrowing->changed)
            if (survey_could_take(survey, *path))
                PUSH(workspace->arena, &leads, *path);
    return leads;
}

/* The leads are listed in full, whatever git knows of them; the rest is only glanced at. */
static StrList list_around(Arena *scratch, const Survey *survey, StrList leads) {
    const Workspace *workspace = survey->workspace;
    StrList paths = tree_glance(scratch, workspace->root, survey->known);
    EACH (const Str, lead, leads) {
        StrList below = {0};
        if (!str_list_has(survey->asked, *lead))
            PUSH(scratch, &paths, *lead);
        else if (tree_list(scratch, path_join(scratch, workspace->root, *lead), &below, NULL))
            EACH (const Str, path, below)
                PUSH(scratch, &paths, path_join(scratch, *lead, *path));
    }
    str_list_sort_unique(&paths);
    return paths;
}

static FindList touched_by(Arena *arena, FindList finds, StrList paths) {
    FindList touched = {0};
    EACH (const Find, find, finds) {
        bool any = false;
        EACH (const Str, path, paths)
            any = any || find_touches(find, *path);
        if (any)
            PUSH(arena, &touched, *find);
    }
    return touched;
}

FindList discovery_everywhere(const Project *project) {
    Survey survey = survey_of(project);
    return survey_run(&survey, workspace_tree(project->workspace));
}

static FindList follow_leads(const Project *project) {
    Survey survey = survey_of(project);
    StrList leads = find_leads(&survey);
    if (leads.count == 0)
        return (FindList){0};
    Arena scratch = {0};
    FindList finds = survey_run(&survey, list_around(&scratch, &survey, leads));
    arena_free(&scratch);
    FindList touched = touched_by(project->workspace->arena, finds, leads);
    /* References must resolve as they do in a run with no PATH. */
    return touched.count && !usual_places_yield(project) ? finds : touched;
}

bool discovery_run(Project *project, Error *error) {
    FindList finds = project->workspace->named.count || usual_places_yield(project)
                         ? follow_leads(project)
                         : discovery_everywhere(project);
    return !finds.count || workspace_adopt(project->workspace, project->settings, finds, error);
}

StrList discovery_unchecked(const Project *project) {
    const Workspace *workspace = project->workspace;
    StrList scope = {0};
    if (workspace->named.count == 0)
        PUSH(workspace->arena, &scope, (Str){0});
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder &&
            !catalog_collection_around(&workspace->catalog, from_root(workspace, named)))
            PUSH(workspace->arena, &scope, from_root(workspace, named));
    StrList folders = {0};
    /* --changed has taken in what changed, and a search all that it found. */
    if (!scope.count || workspace->narrowing || workspace->finds.count)
        return folders;
    Arena scratch = {0};
    Survey survey = survey_of(project);
    FindList finds =
        survey_run(&survey, workspace->has_other_documents
                                ? workspace->other_documents
                                : tree_glance(&scratch, workspace->root, survey.known));
    FindList unchecked = touched_by(&scratch, finds, scope);
    EACH (const Find, find, unchecked)
        PUSH(workspace->arena, &folders, find->folder);
    arena_free(&scratch);
    return folders;
}

static void add_those_with_a_status(const Project *project, StrList paths, StrList *found) {
    Survey survey = {project->workspace, project->settings};
    EACH (const Str, path, paths) {
        if (name_of_path(*path).kind != NAME_PLAIN && !survey_could_take(&survey, *path))
            continue;
        if (discovery_reads_as_record(project->workspace, project->settings, *path))
            PUSH(project->workspace->arena, found, *path);
    }
}

StrList discovery_passed_over(const Project *project) {
    StrList found = {0};
    add_those_with_a_status(project, project->workspace->unmarked, &found);
    EACH (const Find, find, project->workspace->finds)
        add_those_with_a_status(project, find->bystanders, &found);
    return found;
}
