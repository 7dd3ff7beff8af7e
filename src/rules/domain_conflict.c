/* Only opposite outcomes reach the score that warns, so no pairs are compared: each record is filed
 * under what it chose and passed over, and a later record looks up its opposites. */
#include "domain/domain.h"
#include "rules/check.h"

/* In tenths, so that sums are exact. */
enum { SCORE_SAME_DOMAIN = 3, SCORE_BOTH_ACCEPTED = 2, SCORE_OPPOSITE = 4, SCORE_FAR_APART = 1 };

/* Only so many are filed under one choice, the earliest, which keeps the work linear. */
enum { MONTHS_APART = 6, MOST_OPPONENTS = 100 };

typedef struct {
    const Record *record;
    Str domain;
    Date date;
    bool accepted;
    int day;       /* an undated record has that of the one before it in the collection */
    StrList chose; /* its option's name, and the words of the domain table in it; all are keys */
    StrList passed_over;
    StrList rivals;
} Stance;

typedef VEC(const Stance *) StanceList;

typedef struct {
    const Stance *earlier;
    bool both_accepted;
    bool far_apart;
} Conflict;

static int score_of(Conflict conflict) {
    return SCORE_SAME_DOMAIN + SCORE_OPPOSITE + (conflict.both_accepted ? SCORE_BOTH_ACCEPTED : 0) +
           (conflict.far_apart ? SCORE_FAR_APART : 0);
}

static bool takes_part(const Record *record) {
    Status status = record_domain(record).len ? record_status(record) : STATUS_NONE;
    return status == STATUS_ACCEPTED || status == STATUS_PROPOSED;
}

static void add_name(Arena *arena, StrList *names, Str name, StrList except) {
    name = product_name_key(arena, name);
    if (name.len && !str_list_has(*names, name) && !str_list_has(except, name))
        PUSH(arena, names, name);
}

static Stance read_stance(Arena *arena, const Snapshot *snapshot, const Record *record) {
    const Decision *decision = snapshot_decision(snapshot, record);
    Stance stance = {.record = record,
                     .domain = domain_key(arena, record_domain(record)),
                     .date = record_day(record),
                     .accepted = record_status(record) == STATUS_ACCEPTED};
    DomainWordList words = domain_words_in(arena, snapshot->cache->domains, decision->chosen, true);
    add_name(arena, &stance.chose, option_name(decision->chosen), (StrList){0});
    EACH (const DomainWord *const, word, words)
        if (domain_word_counts_in(*word, stance.domain))
            add_name(arena, &stance.chose, (*word)->text, (StrList){0});
    EACH (const DomainWord *const, word, words) {
        EACH (const size_t, at, (*word)->rivals) {
            const DomainWord *rival = &snapshot->cache->domains.items[*at];
            if (domain_word_counts_in(*word, stance.domain) &&
                domain_word_counts_in(rival, stance.domain))
                add_name(arena, &stance.rivals, rival->text, stance.chose);
        }
    }
    EACH (const Str, option, decision->passed_over)
        add_name(arena, &stance.passed_over, option_name(*option), stance.chose);
    return stance;
}

static bool are_linked(const Graph *graph, const Record *a, const Record *b) {
    return graph_find(graph, KEY_SUPERSEDES, a, b) || graph_find(graph, KEY_SUPERSEDES, b, a) ||
           graph_find(graph, KEY_EXTENDS, a, b) || graph_find(graph, KEY_EXTENDS, b, a);
}

/* "Jest and Vitest" against "Vitest" is no contradiction. */
static bool chose_any(const Stance *stance, StrList names) {
    EACH (const Str, name, names)
        if (str_list_has(stance->chose, *name))
            return true;
    return false;
}

static bool are_far_apart(Date earlier, Date later) {
    int months = (later.year - earlier.year) * 12 + later.month - earlier.month;
    return date_is_real(earlier) && date_is_real(later) &&
           (months > MONTHS_APART || (months == MONTHS_APART && later.day > earlier.day));
}

static Str key_of(const Map *filed, const Stance *stance, Str name) {
    return CONCAT(filed->arena, stance->domain, STR("\n"), name);
}

/* Keeps in `best` the first with the highest score of those that are filed under the names. */
static void look_up(const Snapshot *snapshot, const Map *filed, StrList names, const Stance *later,
                    Conflict *best) {
    EACH (const Str, name, names) {
        const StanceList *opponents = map_get(filed, key_of(filed, later, *name));
        for (size_t i = 0; opponents && i < opponents->count; i++) {
            const Stance *earlier = opponents->items[i];
            Conflict found = {earlier, earlier->accepted && later->accepted,
                              are_far_apart(earlier->date, later->date)};
            if ((earlier->accepted || later->accepted) &&
                (!best->earlier || score_of(found) > score_of(*best)) &&
                !chose_any(later, earlier->chose) &&
                !are_linked(&snapshot->graph, earlier->record, later->record))
                *best = found;
        }
    }
}

static void file_under(Map *filed, StrList names, const Stance *stance) {
    EACH (const Str, name, names) {
        StanceList *stances = MAP_ENTRY(filed, key_of(filed, stance, *name), StanceList);
        if (stances->count < MOST_OPPONENTS)
            PUSH(filed->arena, stances, stance);
    }
}

static int earlier_first(const void *left, const void *right) {
    const Stance *a = left;
    const Stance *b = right;
    return a->day != b->day ? COMPARE(a->day, b->day)
                            : COMPARE(record_index(a->record), record_index(b->record));
}

static void add_term(Buf *sum, const char *name, int tenths) {
    buf_format(sum, "%s%s 0.%d", sum->len ? " + " : "", name, tenths);
}

static void report(Check *check, const Record *later, Conflict conflict) {
    const Record *earlier = conflict.earlier->record;
    Buf sum = {.arena = check->arena};
    add_term(&sum, "same domain", SCORE_SAME_DOMAIN);
    if (conflict.both_accepted)
        add_term(&sum, "both accepted", SCORE_BOTH_ACCEPTED);
    add_term(&sum, "opposite outcomes", SCORE_OPPOSITE);
    if (conflict.far_apart)
        add_term(&sum, "over six months apart", SCORE_FAR_APART);
    Diagnostic *diagnostic = check_report(
        check, later,
        spot_about_record(at_value(record_value(later, KEY_DOMAIN)), KEY_DOMAIN, earlier->identity),
        "\"%s\" conflicts with %s, \"%s\" (%.*s = %d.%d); supersede or extend it",
        excerpt(check, snapshot_decision(check->snapshot, later)->chosen), id_of(check, earlier),
        excerpt(check, snapshot_decision(check->snapshot, earlier)->chosen), FMT(buf_str(&sum)),
        score_of(conflict) / 10, score_of(conflict) % 10);
    check_caused_by(check, diagnostic, earlier);
}

static void check_domains(Check *check) {
    Arena *arena = check->arena;
    const Snapshot *snapshot = check->snapshot;
    VEC(Stance) stances = {0};
    for (size_t i = 0; i < snapshot->count; i++)
        if (takes_part(snapshot->records[i]))
            PUSH(arena, &stances, read_stance(arena, snapshot, snapshot->records[i]));
    int day = 0;
    EACH (Stance, stance, stances) {
        day = date_is_real(stance->date) ? date_number(stance->date) : day;
        stance->day = day;
    }
    SORT(stances, earlier_first);

    Map chosen = {.arena = arena};
    Map passed_over = {.arena = arena};
    EACH (const Stance, stance, stances) {
        Conflict best = {0};
        look_up(snapshot, &chosen, stance->rivals, stance, &best);
        look_up(snapshot, &chosen, stance->passed_over, stance, &best);
        look_up(snapshot, &passed_over, stance->chose, stance, &best);
        if (best.earlier)
            report(check, stance->record, best);
        file_under(&chosen, stance->chose, stance);
        file_under(&passed_over, stance->passed_over, stance);
    }
}

const Rule rule_domain_conflict = {
    .name = "domain-conflict",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_domains,
    .finds = "Two live decisions in one domain with opposite outcomes",
    .why = "One is accepted, the other accepted or proposed, and neither supersedes or extends the "
           "other. The score is 0.3 for the domain, 0.2 if both are accepted, 0.4 for opposite "
           "outcomes and 0.1 for dates over six months apart; from 0.7 the later record gets one "
           "warning, for its worst conflict.",
    .fix = "None.",
    .example = " # 0001: Use Redux\n"
               " domain: state-management\n"
               " # 0002: Use Zustand\n"
               " domain: state-management\n",
};
