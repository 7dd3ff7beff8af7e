#include "analysis/house_style.h"

#include "base/spelling.h"
#include "base/utf8.h"
#include "record/decoration.h"

enum { WORDS_IN_A_STATUS = 2, LINKS_THAT_SHOW_A_HABIT = 2, TYPO_DISTANCE = 2 };

typedef struct {
    Str word;
    Status means;
    size_t uses;
} WordUse;

typedef struct {
    size_t inverse_keys[INVERSE_NONE]; /* by spelling */
    size_t forward_only;
    size_t cases[CASE_TITLE + 1];
    size_t naming_successor;
    size_t hiding_successor;
    size_t orders[ORDER_UNKNOWN + 1];
    size_t ambiguous_dates;
    size_t standard_words[STATUS_OWN];
    VEC(WordUse) other_words;
    Map word_places;
} Habits;

typedef struct {
    Arena *arena;
    SuggestionList suggestions;
} Advice;

static void suggest(Advice *advice, const char *setting, Str value, Str reason) {
    PUSH(advice->arena, &advice->suggestions, (Suggestion){setting, value, reason});
}

static Str flow_list(Arena *arena, StrList values) {
    StrList written = {0};
    EACH (const Str, value, values)
        PUSH(arena, &written, scalar_write(arena, *value, STYLE_PLAIN, true));
    return str_format(arena, "[%s]", str_join(arena, written, ", ").data);
}

static void count_word(Arena *arena, Habits *habits, Str word, Status means) {
    void **place = map_slot(&habits->word_places, str_map(arena, word, to_lower));
    if (!*place) {
        *place = arena_copy(arena, &habits->other_words.count, sizeof(size_t));
        PUSH(arena, &habits->other_words, (WordUse){word, means, 0});
    }
    habits->other_words.items[*(size_t *)*place].uses++;
}

static bool is_word_character(char c) {
    return is_letter(c) || c == ' ' || c == '-' || !is_ascii(c);
}

/* A typo or "Partly superseded" needs a person; allowing it would only hide the finding. */
static bool resembles_a_status(Str word) {
    for (Status status = STATUS_PROPOSED; status <= STATUS_SUPERSEDED; status++)
        if (spelling_distance(word, str_of(status_name(status))) <= TYPO_DISTANCE)
            return true;
    return status_is_mentioned(word, STATUS_NONE);
}

static void count_status(Arena *arena, Habits *habits, const Corpus *corpus, const Record *record) {
    const StatusField *status = record_status_field(record);
    if (!status)
        return;
    StatusText text = status->text;
    Str whole = without_decoration(status->field->items.items[status->item].text);
    if (text.fault == STATUS_UNKNOWN_WORD && whole.len && utf8_is_valid(whole) &&
        str_count_words(whole) <= WORDS_IN_A_STATUS &&
        str_skip(whole, 0, is_word_character) == whole.len && !resembles_a_status(whole))
        count_word(arena, habits, whole, STATUS_NONE);
    if (text.fault || field_in_body(status->field))
        return;
    habits->cases[is_upper(text.word.data[0]) ? CASE_TITLE : CASE_LOWER]++;
    if (status_named(text.word))
        habits->standard_words[text.value]++;
    else if (!text.misspelt && text.value != STATUS_SUPERSEDED)
        count_word(arena, habits, text.word, text.value);
    if (text.value == STATUS_SUPERSEDED) {
        habits->naming_successor += text.relation == KEY_SUPERSEDED_BY;
        habits->hiding_successor += !text.relation && graph_node(&corpus->graph, record)->in.count;
    }
}

static Habits count_habits(Arena *arena, const Corpus *corpus) {
    Habits habits = {.word_places = {.arena = arena}};
    for (size_t i = 0; i < corpus->count; i++) {
        const Record *record = corpus->records[i];
        count_status(arena, &habits, corpus, record);
        const Field *inverse = record_field(record, KEY_SUPERSEDED_BY, IN_FRONTMATTER);
        if (inverse)
            habits.inverse_keys[str_is(inverse->key, "superseded_by") ? INVERSE_UNDERSCORE
                                                                      : INVERSE_HYPHEN]++;
        Date date = record_date(record, corpus->settings);
        habits.orders[date.shown_order]++;
        habits.ambiguous_dates += date.kind == DATE_AMBIGUOUS;
    }
    EACH (Edge *const, edge, corpus->graph.edges)
        habits.forward_only += (*edge)->relation == KEY_SUPERSEDES && (*edge)->in_forward_key &&
                               !(*edge)->claimed_by_target;
    return habits;
}

static void advise_inverse_key(Advice *advice, const Habits *habits, Convention preset) {
    size_t hyphens = habits->inverse_keys[INVERSE_HYPHEN];
    size_t underscores = habits->inverse_keys[INVERSE_UNDERSCORE];
    if (preset.inverse_key == INVERSE_NONE)
        return;
    if (underscores > hyphens)
        suggest(advice, "inverse-key", choice_name(INVERSE_KEY_NAMES, INVERSE_UNDERSCORE),
                str_format(advice->arena,
                           "the key is spelled so in %zu of %zu records that have it", underscores,
                           underscores + hyphens));
    else if (hyphens == 0 && habits->forward_only >= LINKS_THAT_SHOW_A_HABIT)
        suggest(advice, "inverse-key", choice_name(INVERSE_KEY_NAMES, INVERSE_NONE),
                str_format(
                    advice->arena,
                    "%zu supersessions stand only in the newer record, and none has superseded-by",
                    habits->forward_only));
}

static void advise_status_form(Advice *advice, const Habits *habits, Convention preset) {
    StatusCase other = preset.status_case == CASE_LOWER ? CASE_TITLE : CASE_LOWER;
    if (habits->cases[other] > habits->cases[preset.status_case])
        suggest(advice, "status-case", choice_name(STATUS_CASE_NAMES, other),
                str_format(advice->arena, "%zu of %zu frontmatter statuses are written so",
                           habits->cases[other],
                           habits->cases[CASE_LOWER] + habits->cases[CASE_TITLE]));
    size_t against =
        preset.successor_in_status ? habits->hiding_successor : habits->naming_successor;
    size_t all = habits->hiding_successor + habits->naming_successor;
    if (2 * against > all)
        suggest(advice, "successor-in-status",
                preset.successor_in_status ? STR("false") : STR("true"),
                str_format(advice->arena,
                           "%zu of %zu superseded records %s their successor in the status",
                           against, all, preset.successor_in_status ? "do not name" : "name"));
}

/* A synonym is the house's word if it is commoner than the standard one, and no accident. */
static void advise_statuses(Advice *advice, const Habits *habits) {
    StrList words = {0};
    EACH (const WordUse, use, habits->other_words)
        if (use->means == STATUS_NONE ||
            (use->uses > 1 && use->uses > habits->standard_words[use->means]))
            PUSH(advice->arena, &words, use->word);
    if (words.count)
        suggest(advice, "statuses", flow_list(advice->arena, words),
                STR("these are in use as well; to map one instead, move it to status-aliases"));
}

static void advise_date_order(Advice *advice, const Habits *habits) {
    DateOrder shown = habits->orders[ORDER_DMY] ? ORDER_DMY : ORDER_MDY;
    if (habits->ambiguous_dates && habits->orders[shown] &&
        habits->orders[shown] == habits->orders[ORDER_DMY] + habits->orders[ORDER_MDY])
        suggest(advice, "date-order", choice_name(DATE_ORDER_NAMES, shown),
                str_format(advice->arena, "every date that shows its order (%zu) puts the %s first",
                           habits->orders[shown], shown == ORDER_DMY ? "day" : "month"));
}

SuggestionList house_style(Arena *arena, const Corpus *corpus, Detection detection,
                           bool may_depart) {
    Advice advice = {.arena = arena};
    Habits habits = count_habits(arena, corpus);
    Convention preset = convention_of(detection.convention.profile);
    suggest(&advice, "profile", choice_name(PROFILE_NAMES, preset.profile), detection.reason);
    StrList folders = {0};
    EACH (const Mention, folder, corpus->settings->collections)
        PUSH(arena, &folders, folder->name);
    suggest(
        &advice, "collections", flow_list(arena, folders),
        str_format(arena, "found %zu record%s here", corpus->count, corpus->count == 1 ? "" : "s"));
    if (may_depart) {
        advise_inverse_key(&advice, &habits, preset);
        advise_status_form(&advice, &habits, preset);
    }
    /* Writing the profile down must not turn dropping people into a safe fix unasked. */
    if (may_depart && preset.daci == DACI_DROP)
        suggest(&advice, "daci", choice_name(DACI_NAMES, DACI_RENAME),
                STR("with drop, as this profile has it, --migrate would remove the people fields"));
    advise_statuses(&advice, &habits);
    advise_date_order(&advice, &habits);
    return advice.suggestions;
}
