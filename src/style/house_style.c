#include "style/house_style.h"

#include "base/buf.h"
#include "yaml/scalar.h"

typedef struct {
    Arena *arena;
    const Habits *habits;
    Convention preset;
    SuggestionList suggestions;
} Advice;

static void suggest(Advice *advice, const char *setting, Str value, Str reason) {
    PUSH(advice->arena, &advice->suggestions, (Suggestion){setting, value, reason});
}

static Str flow_list(Arena *arena, StrList values) {
    StrList written = {0};
    EACH (const Str, value, values)
        PUSH(arena, &written, scalar_write(arena, *value, STYLE_PLAIN, true));
    Str joined = str_join(arena, written, ", ");
    return str_format(arena, "[%.*s]", FMT(joined));
}

/* A spelling that a reader holds beats a commoner one. */
static void advise_inverse_key(Advice *advice, bool forward_only) {
    const Habits *habits = advice->habits;
    const WordUse *best = NULL;
    size_t all = 0;
    EACH (const WordUse, use, habits->inverse_keys.uses) {
        all += use->uses;
        bool wins_a_tie = str_is(use->word, key_name(KEY_SUPERSEDED_BY));
        if (!best ||
            (use->is_held != best->is_held ? use->is_held : use->uses + wins_a_tie > best->uses))
            best = use;
    }
    if (forward_only)
        suggest(advice, "inverse-key", STR("none"),
                str_format(advice->arena, "%zu supersession%s only in the newer record",
                           habits->forward_only,
                           habits->forward_only == 1 ? " stands" : "s stand"));
    else if (best && advice->preset.inverse_key && !str_is(best->word, advice->preset.inverse_key))
        suggest(advice, "inverse-key", scalar_write(advice->arena, best->word, STYLE_PLAIN, false),
                str_format(advice->arena,
                           "the key is spelled so in %zu of %zu records that have it", best->uses,
                           all));
}

static void advise_reference_style(Advice *advice) {
    const Snapshot *snapshot = advice->habits->snapshot;
    ReferenceStyle style = habits_reference_style(snapshot->records, snapshot->count);
    if (style != advice->preset.reference_style)
        suggest(advice, "reference-style", str_of(REFERENCE_STYLES.items[style]),
                STR("most references in the supersession keys are written so"));
}

static void advise_status_case(Advice *advice) {
    CaseTally cases = advice->habits->cases;
    StatusCase usual = case_tally_result(cases);
    const size_t uses[] = {[CASE_LOWER] = cases.all - cases.capitalised,
                           [CASE_TITLE] = cases.capitalised - cases.upper,
                           [CASE_UPPER] = cases.upper};
    bool is_a_tie = 2 * cases.capitalised == cases.all;
    if (usual != advice->preset.status_case && !is_a_tie)
        suggest(advice, "status-case", str_of(STATUS_CASES.items[usual]),
                str_format(advice->arena, "%zu of %zu frontmatter statuses are written so",
                           uses[usual], cases.all));
}

static void advise_successor_in_status(Advice *advice) {
    const Habits *habits = advice->habits;
    bool names = advice->preset.successor_in_status;
    size_t against = names ? habits->hiding_successor : habits->naming_successor;
    size_t all = habits->hiding_successor + habits->naming_successor;
    if (2 * against > all)
        suggest(advice, "successor-in-status", names ? STR("false") : STR("true"),
                str_format(advice->arena,
                           "%zu of %zu superseded records %s their successor in the status",
                           against, all, names ? "do not name" : "name"));
}

static void advise_statuses(Advice *advice) {
    StrList words = {0};
    EACH (const WordUse, use, advice->habits->statuses.uses)
        if (use->is_held || (use->uses >= RECORDS_THAT_SHARE_A_WORD && !use->is_suspect))
            PUSH(advice->arena, &words, use->word);
    if (words.count)
        suggest(advice, "statuses", flow_list(advice->arena, words),
                STR("these are in use as well; to map one instead, move it to status-aliases"));
}

static void advise_date_order(Advice *advice) {
    const Habits *habits = advice->habits;
    if (habits->ambiguous_dates && !habits->day_first != !habits->month_first)
        suggest(advice, "date-order",
                str_of(DATE_ORDERS.items[habits->day_first ? ORDER_DMY : ORDER_MDY]),
                str_format(advice->arena, "every date that shows its order (%zu) puts the %s first",
                           habits->day_first + habits->month_first,
                           habits->day_first ? "day" : "month"));
}

SuggestionList house_style(Arena *arena, const Habits *habits, Outset outset) {
    Advice advice = {arena, habits, convention_of(outset.profile)};
    const Snapshot *snapshot = habits->snapshot;
    suggest(&advice, "profile", str_of(PROFILES.items[outset.profile]), outset.reason);
    StrList folders = {0};
    EACH (const ListedName, folder, snapshot->settings->collections)
        PUSH(arena, &folders, folder->name);
    suggest(&advice, "collections", flow_list(arena, folders),
            str_format(arena, "found %zu record%s here", snapshot->count,
                       snapshot->count == 1 ? "" : "s"));
    if (!outset.is_fixed) {
        advise_inverse_key(&advice, outset.forward_only);
        advise_reference_style(&advice);
        advise_status_case(&advice);
        advise_successor_in_status(&advice);
    }
    /* Writing the profile down must not turn dropping people into a safe fix unasked. */
    if (!outset.is_fixed && advice.preset.daci == DACI_DROP)
        suggest(&advice, "daci", str_of(DACI_CHOICES.items[DACI_RENAME]),
                STR("with drop, as this profile has it, --migrate would remove the people fields"));
    advise_statuses(&advice);
    advise_date_order(&advice);
    return advice.suggestions;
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
