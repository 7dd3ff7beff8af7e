#include "edit/status_words.h"

#include "base/utf8.h"
#include "edit/phrasing.h"
#include "edit/wording.h"
#include "status/marks.h"
#include "words/decoration.h"

enum { EXAMPLES = 16 };

bool status_is_word_or_badge(Str text, StatusText status) {
    Str inner = is_ticked(text) ? text : without_wrapping(text);
    return !status.fault && status.word.len &&
           (str_equal(without_decoration(inner), status.word) ||
            (wording_badge(text).len && !status.has_tail));
}

static bool is_plain_name(StatusText status) {
    return status_named(status.word) != STATUS_NONE;
}

static bool is_example(const StatedStatus *status, const StatedStatus *model, StatusText wanted) {
    if (!status || status->text.value != wanted.value || status->text.misspelt ||
        !status_is_word_or_badge(stated_status_text(status), status->text))
        return false;
    if (model && model->text.language && status->text.language != model->text.language &&
        is_plain_name(wanted))
        return false;
    return is_plain_name(wanted) ? !status->text.completed
                                 : phrase_equal(status->text.word, wanted.word);
}

/* The commonest among the latest records. */
static const StatedStatus *find_example(const Snapshot *snapshot, Arena *arena, const Record *model,
                                        Place place, StatusText wanted) {
    Map votes = {.arena = arena};
    const StatedStatus *best = NULL;
    size_t most = 0;
    for (size_t i = snapshot->count, seen = 0; i-- > 0 && seen < EXAMPLES;) {
        const Record *record = snapshot->records[i];
        const StatedStatus *status = record_status_in(record, place);
        if (record->identity->collection != model->identity->collection ||
            !is_example(status, record_status_in(model, place), wanted))
            continue;
        seen++;
        void **slot = map_slot(&votes, stated_status_text(status));
        size_t *count = *slot = *slot ? *slot : NEW(arena, size_t);
        best = ++*count > most ? status : best;
        most = *count > most ? *count : most;
    }
    /* One record's "Pending" is not yet the collection's word. */
    return most == 1 && is_plain_name(wanted) && !is_plain_name(best->text) &&
                   !status_is_foreign(best->text) && !best->text.allowed
               ? NULL
               : best;
}

/* Where only certain words are allowed, `proposed` may have to be `Draft`. Else empty. */
static Str demanded_word(const Settings *settings, StatusText wanted) {
    Str found = {0};
    if (!is_plain_name(wanted))
        return found;
    EACH (const Str, word, settings->only_statuses) {
        if (status_named(*word) == wanted.value)
            return (Str){0};
        StatusText status = status_read(*word, settings);
        if (!found.len && status.value == wanted.value && !str_has_any(*word, "*"))
            found = *word;
    }
    return found;
}

Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted) {
    Str demanded = demanded_word(settings, wanted);
    return demanded.len ? demanded : status_write(arena, settings, wanted);
}

StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted) {
    const StatedStatus *own = record_status_in(model, place);
    const StatedStatus *example = find_example(snapshot, arena, model, place, wanted);
    Str demanded = demanded_word(model->settings, wanted);
    if (demanded.len)
        return (StatusWords){demanded};
    /* Programs read a key, so there the settings decide, unless they allow the house's word. */
    if (place == IN_FRONTMATTER &&
        !(example && (example->text.allowed || status_is_foreign(example->text))) &&
        !(own && status_is_foreign(own->text)))
        return (StatusWords){status_write(arena, model->settings, wanted)};
    /* In the body, a bare word takes the letter case of the one that it replaces. */
    if (example && place == IN_BODY && own && own->text.word.len &&
        str_equal(stated_status_text(example), example->text.word) &&
        is_lower(str_at(example->text.word, 0)))
        return (StatusWords){phrasing_in_case_of(
            arena, text_recase(arena, example->text.word, RECASE_TITLE), own->text.word)};
    if (example)
        return (StatusWords){example->text.word, stated_status_text(example)};
    Str translated = is_plain_name(wanted) && own && status_is_foreign(own->text)
                         ? phrasing_status(arena, wanted.value, own->text)
                         : (Str){0};
    Str word = translated.len    ? translated
               : wanted.misspelt ? str_of(status_name(wanted.value))
                                 : wanted.word;
    Str written = !own ? (Str){0} : own->text.word.len ? own->text.word : stated_status_text(own);
    return (StatusWords){
        phrasing_in_case_of(arena, text_recase(arena, word, RECASE_TITLE), written)};
}
