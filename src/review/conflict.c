/* Only opposite outcomes can reach the threshold, so no pairs are compared: each record is filed
 * under what it chose and passed over, and a later record looks up its opposites. */
#include "review/conflict.h"

#include "domain/product.h"

_Static_assert(SCORE_SAME_DOMAIN + SCORE_BOTH_ACCEPTED + SCORE_FAR_APART < SCORE_TO_WARN &&
                   SCORE_SAME_DOMAIN + SCORE_OPPOSITE >= SCORE_TO_WARN,
               "a pair must warn exactly if its outcomes are opposite");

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

int conflict_score(const Conflict *conflict) {
    return SCORE_SAME_DOMAIN + SCORE_OPPOSITE +
           (conflict->both_accepted ? SCORE_BOTH_ACCEPTED : 0) +
           (conflict->far_apart ? SCORE_FAR_APART : 0);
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
            Conflict found = {.earlier = earlier->record,
                              .later = later->record,
                              .both_accepted = earlier->accepted && later->accepted,
                              .far_apart = are_far_apart(earlier->date, later->date)};
            if ((!earlier->accepted && !later->accepted) ||
                (best->earlier && conflict_score(&found) <= conflict_score(best)) ||
                chose_any(later, earlier->chose) ||
                are_linked(&snapshot->graph, found.earlier, found.later))
                continue;
            found.earlier_choice = snapshot_decision(snapshot, found.earlier)->chosen;
            found.later_choice = snapshot_decision(snapshot, found.later)->chosen;
            *best = found;
        }
    }
}

static void file_under(Map *filed, StrList names, const Stance *stance) {
    EACH (const Str, name, names) {
        void **slot = map_slot(filed, key_of(filed, stance, *name));
        if (!*slot)
            *slot = NEW(filed->arena, StanceList);
        StanceList *stances = *slot;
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

ConflictList conflicts_find(Arena *arena, const Snapshot *snapshot) {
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
    ConflictList conflicts = {0};
    EACH (const Stance, stance, stances) {
        Conflict best = {0};
        look_up(snapshot, &chosen, stance->rivals, stance, &best);
        look_up(snapshot, &chosen, stance->passed_over, stance, &best);
        look_up(snapshot, &passed_over, stance->chose, stance, &best);
        if (best.earlier)
            PUSH(arena, &conflicts, best);
        file_under(&chosen, stance->chose, stance);
        file_under(&passed_over, stance->passed_over, stance);
    }
    return conflicts;
}
