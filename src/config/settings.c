#include "config/settings.h"

#include "base/utf8.h"
#include "words/lexicon.h"

const Choices PROFILES = CHOICES([PROFILE_MADR] = "madr", [PROFILE_FORWARD] = "forward",
                                 [PROFILE_BLUEPRINT] = "blueprint");
const Choices STATUS_CASES =
    CHOICES([CASE_LOWER] = "lower", [CASE_TITLE] = "title", [CASE_UPPER] = "upper");
const Choices DATE_ORDERS = CHOICES([ORDER_DMY] = "dmy", [ORDER_MDY] = "mdy");
const Choices DACI_CHOICES = CHOICES([DACI_RENAME] = "rename", [DACI_DROP] = "drop");
const Choices LEVELS = CHOICES([LEVEL_OFF] = "off", [LEVEL_WARN] = "warn", [LEVEL_ERROR] = "error");
const Choices REFERENCE_STYLES = CHOICES([REFER_BY_ID] = "id", [REFER_BY_NUMBER] = "number",
                                         [REFER_BY_FILE] = "file", [REFER_BY_STEM] = "stem");

static const Convention PRESETS[] = {
    [PROFILE_MADR] = {PROFILE_MADR, "superseded-by", .successor_in_status = true},
    [PROFILE_FORWARD] = {PROFILE_FORWARD, NULL, .strict_references = true, .daci = DACI_DROP,
                         .extra_rule = "cross-corpus"},
    [PROFILE_BLUEPRINT] = {PROFILE_BLUEPRINT, "superseded-by", .status_case = CASE_TITLE,
                           .extra_rule = "missing-domain", .safe_fix = "superseded-status"},
};

Convention convention_of(Profile profile) {
    return PRESETS[profile];
}

Settings settings_default(void) {
    return (Settings){.convention = PRESETS[PROFILE_MADR]};
}

void settings_free(Settings *settings) {
    pattern_free(&settings->filename_pattern);
    pattern_free(&settings->filename_format);
}

bool setting_fits(Str text, Str wanted, bool match_case) {
    if (str_last(wanted) == '*') {
        wanted.len--;
        text = str_slice(text, 0, wanted.len);
    }
    if (match_case || str_equal(text, wanted))
        return str_equal(text, wanted);
    return str_all(wanted, is_ascii) ? str_equal_fold(text, wanted) : phrase_equal(text, wanted);
}

const char *settings_key_name(const Settings *settings, Key key) {
    const char *inverse = settings->convention.inverse_key;
    return key == KEY_SUPERSEDED_BY && inverse ? inverse : key_name(key);
}

Str settings_status_spelling(const Settings *settings, Str word) {
    Str spelling = word;
    EACH (const Str, allowed, settings->only_statuses) {
        if (!settings->match_status_case || !str_starts_fold(*allowed, word) ||
            (allowed->len > word.len && !is_one_of(allowed->data[word.len], " *")))
            continue;
        if (str_starts(*allowed, word))
            return word;
        spelling = str_slice(*allowed, 0, word.len);
    }
    return spelling;
}

bool settings_key_is_strict(const Settings *settings, Key key) {
    return key_is_supersession(key) || settings_key_is_list(settings, key);
}

bool settings_key_is_list(const Settings *settings, Key key) {
    return settings->convention.strict_references && key_inverse(key) != KEY_OTHER &&
           !key_is_foreign(key);
}

const LabelSetting *settings_own_label(const Settings *settings, Str label) {
    EACH (const LabelSetting, setting, settings->labels)
        if (phrase_equal(label, setting->label))
            return setting;
    return NULL;
}

/* In other languages the verb alone does not give the direction: "Ersetzt am 3. Mai durch X",
 * "Vervangt X niet". So it counts only as a label, or right before a reference. */
static bool states_a_relation(const Term *verb, Str rest) {
    rest = str_from(rest, str_skip_set(rest, 0, " \t\r*_"));
    if (str_starts(rest, NO_BREAK_SPACE) || str_starts(rest, STR("\u202F")))
        rest = str_from(rest, utf8_first(rest).len);
    if (rest.len == 0 || is_one_of(rest.data[0], ":|") || str_starts(rest, STR("：")))
        return true;
    return (rest.data[0] == '[' || str_starts_fold(rest, STR("adr"))) &&
           !clause_is_negated(rest, verb->languages);
}

static inline Key read_one_label(Str text, size_t *length) {
    Key key = key_read_start(text, length);
    if (key != KEY_OTHER && is_one_of(str_at(text, *length), ":*"))
        return key; /* no label goes on from there */
    size_t foreign = 0;
    const Term *term = lexicon_find(TERM_LABEL, text, &foreign);
    if (foreign <= *length ||
        (key_is_relation((Key)term->meaning) && !states_a_relation(term, str_from(text, foreign))))
        return key;
    *length = foreign;
    return (Key)term->meaning;
}

/* The length of ` (Status)` or ` / Status` after the same label in another language, or 0. */
static size_t translation_length(Str rest, Key key) {
    size_t open = str_skip(rest, 0, is_blank);
    if (is_ascii(str_at(rest, open)) && !is_one_of(str_at(rest, open), "(/"))
        return 0;
    Str mark = utf8_first(str_from(rest, open));
    if (!is_ascii(mark.data[0]) && !str_is(mark, "（"))
        return 0;
    size_t start = str_skip(rest, open + mark.len, is_blank);
    size_t length = 0;
    if (read_one_label(str_from(rest, start), &length) != key)
        return 0;
    Str close = str_is(mark, "/") ? STR("") : str_is(mark, "(") ? STR(")") : STR("）");
    return str_starts(str_from(rest, start + length), close) ? start + length + close.len : 0;
}

Key label_read_start(Str text, size_t *length) {
    Key key = read_one_label(text, length);
    if (key != KEY_OTHER)
        *length += translation_length(str_from(text, *length), key);
    return key;
}

bool label_is_doubtful(Str label) {
    return IS_LISTED(label, doubtful_labels);
}

bool settings_label_is_translated(const Settings *settings, Str label) {
    return key_read(label) == KEY_OTHER && !settings_own_label(settings, label);
}

Key settings_label_at(const Settings *settings, Str text, size_t *length) {
    Key key = label_read_start(text, length);
    EACH (const LabelSetting, setting, settings->labels) {
        size_t own = phrase_length(text, setting->label);
        if (own && own >= *length) {
            *length = own;
            key = setting->key;
        }
    }
    return key;
}

Key settings_label(const Settings *settings, Str label) {
    size_t length = 0;
    Key key = settings_label_at(settings, label, &length);
    return length == label.len && key_is_label(key) ? key : KEY_OTHER;
}
