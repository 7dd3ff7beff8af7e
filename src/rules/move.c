#include "rules/mover.h"

#include "base/utf8.h"
#include "record/values.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { WORDS_IN_A_NAME = 8, WORDS_IN_A_DOMAIN = 4 };

static StayReason move_date(Mover *mover) {
    const Record *record = mover->record;
    DateOrder order = mover->record->settings->date_order;
    Date date = date_read(statement_text(mover->statement), order);
    if (!date_is_real(date))
        return STAYS_UNCLEAR;
    /* Hugo fails on a time without seconds, so only the day of such a date is copied. */
    bool is_portable = date_is_portable(date);
    bool says_more = !is_portable || date.tail.len || mover->statement->items.count > 1;
    EACH (const Statement, other, record->document.statements) {
        if (other->key != KEY_DATE || other == mover->statement || statement_is_blank(other))
            continue;
        Date theirs = date_read(statement_text(other), order);
        if (date_number(theirs) != date_number(date))
            return STAYS_DISAGREES;
        says_more |= date.time.len && !str_equal(date.time, theirs.time);
    }
    if (!statement_is_key(record_value(record, KEY_DATE)))
        mover_set(mover, KEY_DATE,
                  (is_portable ? date_day_and_time : date_day)(mover->check->arena, date),
                  VALUE_DATE);
    return says_more ? STAYS_SAYS_MORE : STAYS_NOT;
}

/* Frontmatter is UTF-8, and a reference-style link or a footnote means nothing there. */
static bool can_stand_in_frontmatter(Str text) {
    return utf8_is_valid(text) && !is_placeholder(text) && !str_contains(text, STR("][")) &&
           !str_contains(text, STR("[^"));
}

/* Not a sentence, an image, or another field on the same line. In a bullet of its own, a name may
 * have a role after a colon. */
static bool is_a_name(Str text, bool is_bullet) {
    Str outside_remarks = str_slice(text, 0, str_until(text, "(<"));
    Str last_word = str_from(text, str_find_last(text, ' ') + 1);
    bool ends_a_sentence = str_count_words(text) > 2 && is_lower(str_at(last_word, 0)) &&
                           str_last(text) == '.' && last_word.len > STR("al.").len;
    bool holds_a_label = (!is_bullet && str_contains(outside_remarks, STR(": "))) ||
                         str_contains(text, STR(":**")) || str_contains(text, STR(" | ")) ||
                         str_contains(text, STR("<br")) || str_last(text) == ':';
    Str first_word = str_slice(text, 0, str_until(text, " "));
    bool points_elsewhere = first_word.len < text.len &&
                            (IS_LISTED(first_word, to_come) || IS_LISTED(first_word, no_people) ||
                             IS_LISTED(first_word, nothing));
    return can_stand_in_frontmatter(text) && !points_elsewhere && !holds_a_label &&
           !ends_a_sentence && !str_contains(text, STR("![")) &&
           str_count_words(outside_remarks) <= WORDS_IN_A_NAME;
}

static StrList names_of(const Mover *mover, const Statement *statement) {
    bool by_spaces = statement->key == KEY_TAGS && !statement_is_key(statement) &&
                     snapshot_tool(mover->check->snapshot, mover->record, TOOL_READS_FIELD_LIST);
    return names_in(mover->check->arena, statement,
                    by_spaces ? PARTED_BY_SPACES_TOO : PARTED_BY_COMMAS);
}

static StayReason move_values(Mover *mover, const Statement *existing, StrList values,
                              bool as_list) {
    Arena *arena = mover->check->arena;
    if (values.count > FIELD_MAX_VALUES)
        return STAYS_TOO_MANY;
    if (existing && !statement_is_blank(existing)) {
        bool agree =
            names_agree(arena, names_of(mover, mover->statement), names_of(mover, existing));
        return agree ? STAYS_NOT : STAYS_DISAGREES;
    }
    EACH (const Str, value, values)
        mover_add(mover, mover->record,
                  (Edit){.kind = EDIT_ADD_ITEM,
                         .statement = existing,
                         .key = mover->move.key,
                         .text = *value,
                         .manner.as_list = as_list,
                         .manner.replaces = true,
                         .manner.in_order = true});
    return STAYS_NOT;
}

static StayReason move_names(Mover *mover, const Statement *existing) {
    const Statement *statement = mover->statement;
    StrList names = names_of(mover, statement);
    if (statement->layout->has_more || is_placeholder(statement_text(statement)))
        return STAYS_UNCLEAR;
    EACH (const Str, name, names)
        if (!is_a_name(*name, statement->layout->listed && key_is_people(statement->key)))
            return STAYS_UNCLEAR;
    return move_values(mover, existing, names, true);
}

static StayReason move_people(Mover *mover, Key key) {
    const Record *record = mover->record;
    Key role = people_role(record, key);
    const Statement *existing = NULL;
    bool outranked = false;
    EACH (const Statement, other, record->document.statements) {
        Key theirs = other->key;
        if (!key_is_people(theirs) || people_role(record, theirs) != role)
            continue;
        if (statement_is_key(other) && (!existing || statement_is_blank(existing)))
            existing = other;
        outranked |= (key == KEY_APPROVERS || key == KEY_CONTRIBUTORS) && theirs != key &&
                     !statement_is_blank(other);
    }
    mover->move.key = key_name(role);
    if (outranked && (!existing || statement_is_blank(existing)))
        return STAYS_DISAGREES;
    /* A DACI set whose approver has moved is no longer recognised, but its contributors were
     * copied. */
    const Statement *consulted =
        role == KEY_CONTRIBUTORS ? record_statement(record, KEY_CONSULTED, IN_FRONTMATTER) : NULL;
    if (consulted && !statement_is_blank(consulted) && move_names(mover, consulted) == STAYS_NOT)
        return STAYS_NOT;
    return move_names(mover, existing);
}

static StayReason move_text(Mover *mover, Key key) {
    const Statement *statement = mover->statement;
    StrList values = {0};
    EACH (const Item, item, statement->items) {
        PUSH(mover->check->arena, &values, without_brackets(item->text));
        if (!can_stand_in_frontmatter(item->text) || statement->layout->has_more)
            return STAYS_UNCLEAR;
    }
    if (key == KEY_DOMAIN &&
        (values.count > 1 || str_count_words(statement_text(statement)) > WORDS_IN_A_DOMAIN))
        return STAYS_UNCLEAR;
    const Statement *existing =
        key == KEY_DOMAIN ? record_statement(mover->record, key, IN_FRONTMATTER)
                          : document_key(&mover->record->document, str_of(mover->move.key));
    return move_values(mover, existing, values, false);
}

static StayReason move_value(Mover *mover, Key key) {
    const Settings *settings = mover->check->settings;
    if (key_is_people(key) && settings->convention.daci == DACI_DROP)
        return STAYS_PEOPLE;
    if (statement_is_blank(mover->statement))
        return STAYS_NOT;
    if (key_is_relation(key))
        return move_relation(mover);
    mover->move.key = key == KEY_CUSTOM
                          ? settings_own_label(settings, mover->statement->label)->key_name
                          : key_name(key);
    if (key == KEY_STATUS)
        return move_status(mover);
    if (key == KEY_DATE)
        return move_date(mover);
    if (key == KEY_TAGS)
        return move_names(mover, record_statement(mover->record, key, IN_FRONTMATTER));
    return key_is_people(key) ? move_people(mover, key) : move_text(mover, key);
}

Move move_plan(Check *check, const Record *record, const Statement *statement) {
    Mover mover = {check, record, statement, {.statement = statement}};
    StayReason stays =
        record->is_template ? move_placeholder(&mover) : move_value(&mover, statement->key);
    mover.move.stays = stays == STAYS_NOT && statement->layout->has_more ? STAYS_SAYS_MORE : stays;
    return mover.move;
}

void tally_limit(Check *check, const Record *record, MigrationLimit limit) {
    Limited *same = NULL;
    EACH (Limited, limited, check->tally.limited)
        if (str_equal(limited->limit.cause, limit.cause))
            same = limited;
    if (!same) {
        limit.cause = str_copy(check->arena, limit.cause);
        PUSH(check->arena, &check->tally.limited, (Limited){limit});
        same = &LAST(check->tally.limited);
    }
    PUSH(check->arena, &same->paths, record->identity->path);
}
