/* Only opposite outcomes can reach the threshold, so no pairs are compared: each record is filed
 * under what it chose and passed over, and a later record looks up its opposites. */
#include "review/conflict.h"

#include "domain/product_name.h"

_Static_assert(SCORE_SAME_DOMAIN + SCORE_BOTH_ACCEPTED + SCORE_FAR_APART < SCORE_TO_WARN &&
                   SCORE_SAME_DOMAIN + SCORE_OPPOSITE >= SCORE_TO_WARN,
               "a pair must warn exactly if its outcomes are opposite");

enum { MONTHS_APART = 6 };

typedef struct {
    const Record *record;
    Str domain;
    Date date;
    bool accepted;
    size_t turn;   /* its place in the order of dates */
    Str name;      /* of the chosen option; all names here are keys */
    StrList words; /* those of the domain table that it chose */
    StrList chose; /* the name and the words */
    StrList passed_over;
    StrList rivals;
} Stance;

/* A record that agrees with one on a shelf passes over all like it in one step: a whole group,
 * whose records chose the same words, or a run in a group, whose options have the same name. */
typedef VEC(const Stance *) Run;
typedef VEC(Run) Group;
typedef VEC(Group *) Shelf;

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    Map shelves;
    Map groups;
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
    DomainWordList words =
        domain_words_in(arena, snapshot->backdrop->domains, decision->chosen, true);
    stance.name = product_name_key(arena, option_name(decision->chosen));
    add_name(arena, &stance.chose, stance.name, (StrList){0});
    EACH (const DomainWord *const, word, words) {
        if (!domain_word_counts_in(*word, stance.domain))
            continue;
        add_name(arena, &stance.words, (*word)->text, (StrList){0});
        add_name(arena, &stance.chose, (*word)->text, (StrList){0});
    }
    EACH (const DomainWord *const, word, words) {
        EACH (const size_t, at, (*word)->rivals) {
            const DomainWord *rival = &snapshot->backdrop->domains.items[*at];
            if (domain_word_counts_in(*word, stance.domain) &&
                domain_word_counts_in(rival, stance.domain))
                add_name(arena, &stance.rivals, rival->text, stance.chose);
        }
    }
    EACH (const Str, option, decision->passed_over)
        add_name(arena, &stance.passed_over, option_name(*option), stance.chose);
    return stance;
}

static Str shelf_key(Arena *arena, Str domain, Verdict verdict, bool accepted, Str name) {
    Str parts[] = {domain, verdict == CHOSEN ? STR("+") : STR("-"), accepted ? STR("a") : STR("p"),
                   name};
    return str_join(arena, (StrList){parts, COUNT_OF(parts)}, "\n");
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

static const Stance *first_of(const Group *group) {
    return group->items[0].items[0];
}

/* The group is in order of date, so none after this one scores higher. */
static const Stance *first_opponent(const Graph *graph, const Group *group, const Stance *later) {
    if (chose_any(later, first_of(group)->words))
        return NULL;
    EACH (const Run, run, *group) {
        if (str_list_has(later->chose, run->items[0]->name))
            continue;
        EACH (const Stance *const, earlier, *run)
            if (!are_linked(graph, (*earlier)->record, later->record))
                return *earlier;
    }
    return NULL;
}

/* Of two on one shelf. Only the distance in time can make their scores differ. */
static bool is_worse(const Stance *one, const Stance *other, const Stance *later) {
    bool far = are_far_apart(one->date, later->date);
    return far != are_far_apart(other->date, later->date) ? far : one->turn < other->turn;
}

static void look_on_shelf(const Index *index, Str key, const Stance *later, Conflict *best) {
    const Shelf *shelf = map_get(&index->shelves, key);
    if (!shelf)
        return;
    const Stance *earlier = NULL;
    EACH (Group *const, group, *shelf) {
        if (earlier && date_is_real(earlier->date) && earlier->turn < first_of(*group)->turn)
            break;
        const Stance *found = first_opponent(&index->snapshot->graph, *group, later);
        if (found && (!earlier || is_worse(found, earlier, later)))
            earlier = found;
    }
    if (!earlier)
        return;
    Conflict found = {earlier->record,
                      later->record,
                      snapshot_decision(index->snapshot, earlier->record)->chosen,
                      snapshot_decision(index->snapshot, later->record)->chosen,
                      earlier->accepted && later->accepted,
                      are_far_apart(earlier->date, later->date)};
    if (!best->earlier || conflict_score(&found) > conflict_score(best))
        *best = found;
}

static void look_up(Index *index, const Stance *later, Verdict verdict, StrList names,
                    Conflict *best) {
    Arena *arena = index->arena;
    EACH (const Str, name, names) {
        look_on_shelf(index, shelf_key(arena, later->domain, verdict, true, *name), later, best);
        if (later->accepted)
            look_on_shelf(index, shelf_key(arena, later->domain, verdict, false, *name), later,
                          best);
    }
}

/* Undated records stand apart, as they are never far from another. */
static Group *group_for(Index *index, Str key, const Stance *stance) {
    Arena *arena = index->arena;
    Str parts[] = {key, date_is_real(stance->date) ? STR("d") : STR("u"),
                   str_join(arena, stance->words, "\n")};
    void **group =
        map_slot(&index->groups, str_join(arena, (StrList){parts, COUNT_OF(parts)}, "\n"));
    if (*group)
        return *group;
    *group = NEW(arena, Group);
    void **shelf = map_slot(&index->shelves, key);
    if (!*shelf)
        *shelf = NEW(arena, Shelf);
    PUSH(arena, (Shelf *)*shelf, *group);
    return *group;
}

static void file(Index *index, const Stance *stance, Verdict verdict, StrList names) {
    Arena *arena = index->arena;
    EACH (const Str, name, names) {
        Group *group = group_for(
            index, shelf_key(arena, stance->domain, verdict, stance->accepted, *name), stance);
        if (!group->count || !str_equal(LAST(*group).items[0]->name, stance->name))
            PUSH(arena, group, (Run){0});
        PUSH(arena, &LAST(*group), stance);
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

ConflictList conflicts_find(Arena *arena, const Snapshot *snapshot) {
    snapshot_read_decisions(snapshot, takes_part);
    VEC(Stance) stances = {0};
    for (size_t i = 0; i < snapshot->count; i++)
        if (takes_part(snapshot->records[i]))
            PUSH(arena, &stances, read_stance(arena, snapshot, snapshot->records[i]));
    /* An undated record comes right after the one before it in the collection. */
    VEC(Turn) turns = {0};
    int day = 0;
    EACH (Stance, stance, stances) {
        day = date_is_real(stance->date) ? date_number(stance->date) : day;
        PUSH(arena, &turns, (Turn){day, stance});
    }
    SORT(turns, compare_turns);

    Index index = {arena, snapshot, {.arena = arena}, {.arena = arena}};
    ConflictList conflicts = {0};
    EACH (const Turn, turn, turns) {
        Stance *stance = turn->stance;
        stance->turn = (size_t)(turn - turns.items);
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
