#include "base/poll.h"

bool is_majority(Share share) {
    return 2 * share.yes > share.all;
}

bool is_habit(Share share) {
    return share.yes >= FEWEST_FOR_A_HABIT && is_majority(share);
}

bool is_unbroken_habit(Share share) {
    return is_habit(share) && share.yes == share.all;
}

void poll_cast(Poll *poll, Str text, const void *example) {
    poll->by_text.arena = poll->arena;
    void **slot = map_slot(&poll->by_text, text);
    Answer *answer = *slot;
    if (!answer) {
        answer = *slot = NEW(poll->arena, Answer);
        *answer = (Answer){text, example};
        PUSH(poll->arena, &poll->answers, answer);
    }
    answer->votes++;
    poll->voters++;
}

void poll_abstain(Poll *poll) {
    poll->voters++;
}

Share poll_share(const Poll *poll, Str text) {
    const Answer *answer = map_get(&poll->by_text, text);
    return (Share){answer ? answer->votes : 0, poll->voters};
}

Answer poll_commonest(const Poll *poll) {
    Answer commonest = {0};
    EACH (Answer *const, answer, poll->answers)
        if ((*answer)->votes > commonest.votes)
            commonest = **answer;
    return commonest;
}

Answer poll_majority(const Poll *poll) {
    Answer commonest = poll_commonest(poll);
    return is_majority((Share){commonest.votes, poll->voters}) ? commonest : (Answer){0};
}

Answer poll_habit(const Poll *poll) {
    Answer commonest = poll_commonest(poll);
    return is_habit((Share){commonest.votes, poll->voters}) ? commonest : (Answer){0};
}
