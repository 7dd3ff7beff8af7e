#include "style/profile.h"

#include "base/buf.h"
#include "yaml/yaml.h"

/* A profile decides what fixes remove and retire, so it takes more records than a habit does. */
static bool shows_a_profile(Share share) {
    enum { FEWEST_FOR_A_PROFILE = 5 };
    return share.yes >= FEWEST_FOR_A_PROFILE && is_majority(share);
}

/* A team that has its own words has chosen their letter case too, however few its records. */
static bool has_own_synonym(const Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
        if (status && style_keeps_synonym(style_of(snapshot, record), status->text.word))
            return true;
    }
    return false;
}

Detection profile_detect(Arena *arena, const Snapshot *snapshot) {
    Style *style = style_of_all(snapshot);
    if (workspace_has(snapshot->cache->workspace, STR("docs/ontology/odr")))
        return (Detection){convention_of(PROFILE_FORWARD), STR("docs/ontology/odr exists")};
    Share forward = style_share(style, PRACTICE_FORWARD_KEYS);
    if (shows_a_profile(forward))
        return (Detection){
            convention_of(PROFILE_FORWARD),
            str_format(arena, "%zu of %zu records carry supersedes, depends-on and implements",
                       forward.yes, forward.all)};
    CaseVote cases = style_status_case(style, IN_FRONTMATTER);
    bool is_shown = shows_a_profile(cases.capitalised);
    if (!is_shown && !(is_majority(cases.capitalised) && has_own_synonym(snapshot)))
        return (Detection){convention_of(PROFILE_MADR),
                           STR("the records show no other convention")};
    bool any_domain = is_shown && style_share(style, PRACTICE_DOMAIN).yes;
    Convention convention = convention_of(any_domain ? PROFILE_BLUEPRINT : PROFILE_MADR);
    convention.status_case = cases.usual;
    bool is_upper_case = cases.usual == CASE_UPPER;
    return (Detection){convention, str_format(arena, "%zu of %zu statuses are %s%s",
                                              is_upper_case ? cases.alike : cases.capitalised.yes,
                                              cases.capitalised.all,
                                              is_upper_case ? "in capitals" : "capitalised",
                                              any_domain ? ", and records have a domain" : "")};
}

Str profile_describe(Arena *arena, Convention convention) {
    Str name = str_of(PROFILES.items[convention.profile]);
    if (convention.status_case == convention_of(convention.profile).status_case)
        return name;
    return str_format(arena, "%.*s with `status-case: %s`", FMT(name),
                      STATUS_CASES.items[convention.status_case]);
}

typedef struct {
    Arena *arena;
    Style *style;
    Readers *readers;
    Convention preset;
    SuggestionList suggestions;
} Advice;

static void suggest(Advice *advice, const char *setting, Str value, Str reason) {
    PUSH(advice->arena, &advice->suggestions, (Suggestion){setting, value, reason});
}

/* With a space, it is also how a status and a sentence are worded, so any script may hold it. */
static bool is_key_of_a_reader(const Advice *advice, Str spelling) {
    return !str_has_any(spelling, " ") && readers_holding(advice->readers, spelling);
}

/* A spelling that a reader holds beats a commoner one. */
static void advise_inverse_key(Advice *advice) {
    if (!advice->preset.inverse_key)
        return;
    Poll keys = style_spellings(advice->arena, advice->style, KEY_SUPERSEDED_BY);
    Answer held = {0};
    EACH (Answer *const, key, keys.answers)
        if ((*key)->votes > held.votes && is_key_of_a_reader(advice, (*key)->text))
            held = **key;
    Answer key = held.votes ? held : poll_majority(&keys);
    Usual older = style_usual(advice->style, PRACTICE_OLDER_SIDE);
    Share forward = older.share;
    if (!held.votes && older.way == WAY_UNSTATED && is_majority(forward) &&
        style_usual(advice->style, PRACTICE_NEWER_SIDE).way == WAY_IN_KEY)
        suggest(advice, "inverse-key", STR("none"),
                str_format(advice->arena, "%zu supersession%s only in the newer record",
                           forward.yes, forward.yes == 1 ? " stands" : "s stand"));
    else if (key.votes && !str_is(key.text, advice->preset.inverse_key))
        suggest(advice, "inverse-key", scalar_write(advice->arena, key.text, STYLE_PLAIN, false),
                str_format(advice->arena,
                           "the key is spelled so in %zu of %zu records that have it", key.votes,
                           keys.voters));
}

static void advise_reference_style(Advice *advice) {
    ReferenceStyle style = style_references(advice->style);
    if (style != advice->preset.reference_style)
        suggest(advice, "reference-style", str_of(REFERENCE_STYLES.items[style]),
                STR("most references in the supersession keys are written so"));
}

static void advise_status_case(Advice *advice) {
    CaseVote cases = style_status_case(advice->style, IN_FRONTMATTER);
    bool is_decided =
        is_majority(cases.capitalised) || is_majority(share_against(cases.capitalised));
    if (is_decided && cases.usual != advice->preset.status_case)
        suggest(advice, "status-case", str_of(STATUS_CASES.items[cases.usual]),
                str_format(advice->arena, "%zu of %zu frontmatter statuses are written so",
                           cases.alike, cases.capitalised.all));
}

static void advise_successor_in_status(Advice *advice) {
    bool names = advice->preset.successor_in_status;
    Share naming = style_share(advice->style, PRACTICE_SUCCESSOR_IN_STATUS);
    Share against = names ? share_against(naming) : naming;
    if (is_majority(against))
        suggest(advice, "successor-in-status", names ? STR("false") : STR("true"),
                str_format(advice->arena,
                           "%zu of %zu superseded records %s their successor in the status",
                           against.yes, against.all, names ? "do not name" : "name"));
}

/* A reader of the status's key may compare words that it does not hold. */
static bool is_worth_keeping(const Advice *advice, const Answer *word) {
    const StatedStatus *status = word->example;
    if (readers_holding(advice->readers, status->text.word))
        return true;
    if (status->text.misspelt)
        return false;
    bool is_synonym = !status->text.fault && status->text.value != STATUS_OWN;
    return word->votes >= FEWEST_FOR_A_HABIT ||
           (is_synonym && statement_is_key(status->statement) &&
            readers_holding(advice->readers, status->statement->label));
}

static void advise_statuses(Advice *advice) {
    Poll poll = style_status_words(advice->arena, advice->style);
    StrList words = {0};
    EACH (Answer *const, word, poll.answers)
        if (is_worth_keeping(advice, *word))
            PUSH(advice->arena, &words, ((const StatedStatus *)(*word)->example)->text.word);
    if (words.count)
        suggest(advice, "statuses", suggestion_list(advice->arena, words),
                STR("these are in use as well; to map one instead, move it to status-aliases"));
}

static void advise_date_order(Advice *advice) {
    DateOrder order = style_date_order(advice->style);
    if (order)
        suggest(advice, "date-order", str_of(DATE_ORDERS.items[order]),
                str_format(advice->arena, "every date that shows its order (%zu) puts the %s first",
                           style_share(advice->style, PRACTICE_DAY_FIRST).all,
                           order == ORDER_DMY ? "day" : "month"));
}

SuggestionList profile_suggest(Arena *arena, const Snapshot *snapshot) {
    const Settings *settings = snapshot->settings;
    Profile profile = settings->convention.profile;
    Advice advice = {arena, style_of_all(snapshot), snapshot->cache->readers,
                     convention_of(profile)};
    suggest(&advice, "profile", str_of(PROFILES.items[profile]),
            settings->detected ? profile_detect(arena, snapshot).reason
                               : STR("chosen with --profile"));
    StrList folders = {0};
    EACH (const ListedName, folder, settings->collections)
        PUSH(arena, &folders, folder->name);
    suggest(&advice, "collections", suggestion_list(arena, folders),
            str_format(arena, "found %zu record%s here", snapshot->count,
                       snapshot->count == 1 ? "" : "s"));
    if (settings->detected) {
        advise_inverse_key(&advice);
        advise_reference_style(&advice);
        advise_status_case(&advice);
        advise_successor_in_status(&advice);
        suggest(&advice, "habits", STR("true"),
                STR("the records' own ways stand, as they do with no settings"));
    }
    /* Writing the profile down must not turn dropping people into a safe fix unasked. */
    if (settings->detected && advice.preset.daci == DACI_DROP)
        suggest(&advice, "daci", str_of(DACI_CHOICES.items[DACI_RENAME]),
                STR("with drop, as this profile has it, --migrate would remove the people fields"));
    advise_statuses(&advice);
    advise_date_order(&advice);
    if (settings->exclude.count)
        suggest(&advice, "exclude", suggestion_list(arena, settings->exclude),
                STR("these are numbered too, but do not look like records"));
    return advice.suggestions;
}

Str suggestion_list(Arena *arena, StrList values) {
    StrList written = {0};
    EACH (const Str, value, values)
        PUSH(arena, &written, scalar_write(arena, *value, STYLE_PLAIN, true));
    return CONCAT(arena, STR("["), str_join(arena, written, ", "), STR("]"));
}

Str suggestions_write(Arena *arena, SuggestionList suggestions) {
    Buf text = {.arena = arena};
    buf_add(&text, STR("# Settings for adrfix. `man adrfix` describes them all.\n"));
    EACH (const Suggestion, suggestion, suggestions)
        buf_format(&text, "\n# %c%.*s.\n%s: %.*s\n", to_upper(str_at(suggestion->reason, 0)),
                   FMT(str_from(suggestion->reason, 1)), suggestion->setting,
                   FMT(suggestion->value));
    buf_add(&text, STR("\n# Each rule can be off, warn or error; `adrfix rules` lists them.\n"
                       "# rules: {duplicate-number: warn}\n"));
    return buf_str(&text);
}
