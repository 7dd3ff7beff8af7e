/* Only opposite outcomes can reach the threshold, so no pairs are compared: each record is filed
 * under what it chose and passed over, and a later record looks up its opposites. */
#include "analysis/conflict.h"

_Static_assert(SCORE_SAME_DOMAIN + SCORE_BOTH_ACCEPTED + SCORE_FAR_APART < SCORE_TO_WARN &&
                   SCORE_SAME_DOMAIN + SCORE_OPPOSITE >= SCORE_TO_WARN,
               "a pair must warn exactly if its outcomes are opposite");

/* Records that agree with the one looking are skipped; after so many, it gives up. */
enum { PATIENCE = 16, MONTHS_APART = 6 };

typedef struct {
    const Record *record;
    Str domain;
    Date date;
    bool accepted;
    StrList chose; /* names, in lower case */
    StrList passed_over;
    StrList rivals;
} Stance;

typedef VEC(const Stance *) Shelf;

typedef struct {
    Arena *arena;
    const Corpus *corpus;
    Map shelves;
} Index;

typedef enum { CHOSEN, PASSED_OVER } Verdict;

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
    name = str_map(arena, name, to_lower);
    if (name.len && !str_list_has(*names, name) && !str_list_has(except, name))
        PUSH(arena, names, name);
}

static Stance read_stance(Arena *arena, const Corpus *corpus, const Record *record) {
    const Decision *decision = corpus_decision(corpus, record);
    Stance stance = {.record = record,
                     .domain = domain_key(arena, record_domain(record)),
                     .date = record_date(record, corpus->settings),
                     .accepted = record_status(record) == STATUS_ACCEPTED};
    DomainWordList words = domain_words_in(arena, corpus->domains, decision->chosen, true);
    add_name(arena, &stance.chose, option_name(decision->chosen), (StrList){0});
    EACH (const DomainWord *const, word, words)
        add_name(arena, &stance.chose, (*word)->text, (StrList){0});
    EACH (const DomainWord *const, word, words)
        EACH (const DomainWord, rival, corpus->domains)
            if (rival->group == (*word)->group)
                add_name(arena, &stance.rivals, rival->text, stance.chose);
    EACH (const Str, option, decision->passed_over)
        add_name(arena, &stance.passed_over, option_name(*option), stance.chose);
    return stance;
}

static Shelf *shelf(Index *index, Str domain, Verdict verdict, bool accepted, Str name) {
    Str parts[] = {domain, verdict == CHOSEN ? STR("+") : STR("-"), accepted ? STR("a") : STR("p"),
                   name};
    void **slot =
        map_slot(&index->shelves, str_join(index->arena, (StrList){parts, COUNT_OF(parts)}, "\n"));
    if (!*slot)
        *slot = NEW(index->arena, Shelf);
    return *slot;
}

static bool are_linked(const Graph *graph, const Record *a, const Record *b) {
    return graph_find(graph, KEY_SUPERSEDES, a, b) || graph_find(graph, KEY_SUPERSEDES, b, a) ||
           graph_find(graph, KEY_EXTENDS, a, b) || graph_find(graph, KEY_EXTENDS, b, a);
}

/* "Jest and Vitest" against "Vitest" is no contradiction. */
static bool share_a_choice(const Stance *earlier, const Stance *later) {
    EACH (const Str, name, later->chose)
        if (str_list_has(earlier->chose, *name))
            return true;
    return false;
}

static bool are_far_apart(Date earlier, Date later) {
    int months = (later.year - earlier.year) * 12 + later.month - earlier.month;
    return date_is_real(earlier) && date_is_real(later) &&
           (months > MONTHS_APART || (months == MONTHS_APART && later.day > earlier.day));
}

static void look_on_shelf(const Index *index, const Shelf *shelf, const Stance *later,
                          Conflict *best) {
    size_t patience = PATIENCE;
    EACH (const Stance *const, at, *shelf) {
        const Stance *earlier = *at;
        if (are_linked(&index->corpus->graph, earlier->record, later->record))
            continue;
        if (share_a_choice(earlier, later)) {
            if (--patience == 0)
                return;
            continue;
        }
        Conflict found = {earlier->record,
                          later->record,
                          corpus_decision(index->corpus, earlier->record)->chosen,
                          corpus_decision(index->corpus, later->record)->chosen,
                          earlier->accepted && later->accepted,
                          are_far_apart(earlier->date, later->date)};
        if (!best->earlier || conflict_score(&found) > conflict_score(best))
            *best = found;
        return; /* The shelf is in order of date, so none after it scores higher. */
    }
}

static void look_up(Index *index, const Stance *later, Verdict verdict, StrList names,
                    Conflict *best) {
    EACH (const Str, name, names) {
        look_on_shelf(index, shelf(index, later->domain, verdict, true, *name), later, best);
        if (later->accepted)
            look_on_shelf(index, shelf(index, later->domain, verdict, false, *name), later, best);
    }
}

static void file(Index *index, const Stance *stance, Verdict verdict, StrList names) {
    EACH (const Str, name, names) {
        Shelf *own = shelf(index, stance->domain, verdict, stance->accepted, *name);
        PUSH(index->arena, own, stance);
    }
}

typedef struct {
    int day;
    Stance *stance;
} Turn;

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left;
    const Turn *b = right;
    return a->day != b->day ? COMPARE(a->day, b->day) : COMPARE(a->stance, b->stance);
}

ConflictList conflicts_find(Arena *arena, const Corpus *corpus) {
    corpus_read_decisions(corpus, takes_part);
    VEC(Stance) stances = {0};
    for (size_t i = 0; i < corpus->count; i++)
        if (takes_part(corpus->records[i]))
            PUSH(arena, &stances, read_stance(arena, corpus, corpus->records[i]));
    /* An undated record comes right after the one before it in the collection. */
    VEC(Turn) turns = {0};
    int day = 0;
    EACH (Stance, stance, stances) {
        day = date_is_real(stance->date) ? date_number(stance->date) : day;
        PUSH(arena, &turns, (Turn){day, stance});
    }
    SORT(turns, compare_turns);

    Index index = {arena, corpus, {.arena = arena}};
    ConflictList conflicts = {0};
    EACH (const Turn, turn, turns) {
        const Stance *stance = turn->stance;
        Conflict best = {0};
        look_up(&index, stance, CHOSEN, stance->rivals, &best);
        look_up(&index, stance, CHOSEN, stance->passed_over, &best);
        look_up(&index, stance, PASSED_OVER, stance->chose, &best);
        if (best.earlier)
            PUSH(arena, &conflicts, best);
        file(&index, stance, CHOSEN, stance->chose);
        file(&index, stance, PASSED_OVER, stance->passed_over);
    }
    return conflicts;
}
