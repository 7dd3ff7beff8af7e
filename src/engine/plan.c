/* Runs the rules and applies their fixes in memory, again and again until nothing changes. */
#include "engine/notices.h"
#include "engine/pass.h"
#include "engine/reading.h"
#include "engine/results.h"

/* A fix waits only for those of the same key, so real plans take a handful. */
enum { MAX_PASSES = 32 };

typedef enum { PLAN_SETTLED, PLAN_GOES_ON, PLAN_STARTS_OVER, PLAN_FAILED } Outcome;

typedef struct {
    Session *session;
    Arena arena; /* the last pass's, so that its graph can be compared with the next */
    Graph graph;
    size_t passes; /* that changed something */
    bool profile_known;
} Plan;

static void run_stage(const Session *session, Check *check, Stage stage) {
    const Rule *per_record[RULE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (RULES[i]->stage == stage && session->rules.levels[i] != LEVEL_OFF && RULES[i]->check)
            per_record[count++] = RULES[i];
    for (size_t r = 0; count && r < session->count; r++) {
        for (size_t i = 0; i < count && !record_is_broken(session->records[r]); i++) {
            check->rule = per_record[i];
            check->rule->check(check, session->records[r]);
        }
    }
    for (size_t i = 0; i < RULE_COUNT; i++) {
        check->rule = RULES[i];
        if (RULES[i]->stage == stage && session->rules.levels[i] != LEVEL_OFF &&
            RULES[i]->check_all)
            check->rule->check_all(check);
    }
}

static Detection detect(Session *session) {
    return convention_detect(&session->arena, session->records, session->count,
                             workspace_has(&session->workspace, ONTOLOGY_FOLDER));
}

/* It comes after the syntax stage, so that records which only lacked quotes have a say. */
static bool settle_profile(Session *session) {
    if (session->settings.detected) {
        session->detection = detect(session);
        session->settings.convention = session->detection.convention;
    }
    return rule_set_make(&session->rules, &session->settings, &session->request.rules,
                         &session->error) &&
           rule_set_check(&session->rules, &session->settings, &session->error) &&
           reading_prose(session,
                         session->rules.levels[rule_index(&rule_missing_domain)] != LEVEL_OFF);
}

/* Else the next run would follow another convention, and undo this one's work. */
static bool check_profile_holds(Session *session) {
    if (!session->settings.detected || session->changed.count == 0)
        return true;
    Str before = convention_describe(&session->arena, session->detection.convention);
    Str after = convention_describe(&session->arena, detect(session).convention);
    return str_equal(before, after) ||
           error_set(
               &session->error, ERROR_SETTINGS,
               "the records follow %.*s now, but once repaired would be taken for %.*s; choose "
               "one with --profile, or run `adrfix init`",
               FMT(before), FMT(after));
}

/* Every relation must still join the same two records, and none may fall back into the body. */
static bool relations_survive(Session *session, const Graph *before, const Graph *after) {
    bool ok = true;
    EACH (Edge *const, at, before->edges) {
        const Edge *old = *at;
        size_t from = record_index(old->from);
        size_t to = record_index(old->to);
        if (session->records[from] == old->from && session->records[to] == old->to)
            continue;
        const Edge *now = graph_find(after, old->relation, old->from, old->to);
        if (now && (now->in_frontmatter || !old->in_frontmatter))
            continue;
        session->frozen[from] |= session->records[from] != old->from;
        session->frozen[to] |= session->records[to] != old->to;
        ok = false;
    }
    return ok;
}

static Outcome apply(Plan *plan, Arena *arena, FixList fixes) {
    Session *session = plan->session;
    if (plan->passes == MAX_PASSES) {
        EACH (const Finding *const, finding, fixes)
            EACH (const Operation, operation, (*finding)->fix)
                session->frozen[record_index(operation->record)] = true;
        return PLAN_STARTS_OVER;
    }
    EACH (const Finding *const, finding, fixes) {
        Result *result = results_add(session, *finding, true);
        if (session->request.keep_patches && plan->passes == 0)
            result->patches = pass_patches(session, *finding);
    }
    plan->passes++;
    return pass_apply(session, arena, fixes) ? PLAN_GOES_ON : PLAN_STARTS_OVER;
}

static Outcome run_stages(Plan *plan, const Corpus *corpus, Arena *arena) {
    Session *session = plan->session;
    Check check = {.arena = arena,
                   .corpus = corpus,
                   .settings = &session->settings,
                   .graph = &corpus->graph,
                   .files = session->workspace.files,
                   .frozen = session->frozen,
                   .silences = session->silences,
                   .keep_body = session->request.keep_body};
    for (Stage stage = STAGE_SYNTAX; stage <= STAGE_REPORT; stage++) {
        run_stage(session, &check, stage);
        FixList fixes = pass_choose(session, &check);
        if (fixes.count)
            return apply(plan, arena, fixes);
        if (!plan->profile_known) {
            plan->profile_known = true;
            return settle_profile(session) ? PLAN_GOES_ON : PLAN_FAILED;
        }
    }
    results_finish(session, &check);
    return PLAN_SETTLED;
}

static Outcome run_pass(Plan *plan) {
    Session *session = plan->session;
    Arena arena = {0};
    Arena for_findings = {0};
    /* The syntax stage reads no relations, and the graph depends on the profile. */
    Corpus corpus = plan->profile_known ? session_corpus(session, &arena, session->records)
                                        : (Corpus){.lasting = &session->arena,
                                                   .sources = session->sources,
                                                   .records = session->records,
                                                   .count = session->count};
    bool sound = relations_survive(session, &plan->graph, &corpus.graph);
    arena_free(&plan->arena);
    plan->arena = arena;
    plan->graph = corpus.graph;
    Outcome outcome = sound ? run_stages(plan, &corpus, &for_findings) : PLAN_STARTS_OVER;
    arena_free(&for_findings);
    return outcome;
}

static Outcome attempt(Session *session) {
    session->results.count = 0;
    for (size_t i = 0; i < session->count; i++) {
        session->records[i] = session->sources[i].record;
        session->drafts[i] = (Draft){.partner = i};
    }
    Plan plan = {.session = session};
    Outcome outcome = PLAN_GOES_ON;
    while (outcome == PLAN_GOES_ON)
        outcome = run_pass(&plan);
    arena_free(&plan.arena);
    return outcome;
}

bool session_plan(Session *session) {
    if (!session_read(session) || session->state != SESSION_READ)
        return session->state != SESSION_FAILED;
    session->state = SESSION_PLANNED;
    session->drafts = NEW_ARRAY(&session->arena, Draft, session->count);
    session->silences = NEW_ARRAY(&session->arena, Silence, session->count);
    session->frozen = NEW_ARRAY(&session->arena, bool, session->count);
    /* Each new attempt has frozen at least one more record. */
    Outcome outcome = PLAN_STARTS_OVER;
    while (outcome == PLAN_STARTS_OVER)
        outcome = attempt(session);
    if (outcome == PLAN_FAILED || !check_profile_holds(session))
        return session_fail(session);
    notices_after_planning(session);
    return true;
}
