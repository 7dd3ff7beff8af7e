#include "config/settings.h"

#include "base/spelling.h"
#include "base/utf8.h"

static const Convention PROFILES[] = {
    {.profile = PROFILE_MADR, .successor_in_status = true},
    {.profile = PROFILE_FORWARD,
     .inverse_key = INVERSE_NONE,
     .strict_references = true,
     .daci = DACI_DROP,
     .extra_rule = "cross-corpus"},
    {.profile = PROFILE_BLUEPRINT,
     .status_case = CASE_TITLE,
     .extra_rule = "missing-domain",
     .safe_fix = "superseded-status"},
};

Convention convention_of(Profile profile) {
    return PROFILES[profile];
}

Settings settings_default(void) {
    return (Settings){.convention = PROFILES[PROFILE_MADR], .date_order = ORDER_UNKNOWN};
}

void settings_free(Settings *settings) {
    pattern_free(&settings->filename_pattern);
}

Str choice_name(const char *names, size_t index) {
    Str rest = str_of(names);
    for (size_t i = 0; i < index; i++)
        str_cut(&rest, '|');
    return str_cut(&rest, '|');
}

bool choice_find(const char *names, Str word, const char *what, size_t *index, Error *error) {
    StrList all = {0};
    for (Str rest = str_of(names); rest.len;) {
        *index = all.count;
        PUSH(&error->arena, &all, str_cut(&rest, '|'));
        if (str_equal(LAST(all), word))
            return true;
    }
    return error_set(error, ERROR_USAGE, "unknown %s `%.*s`; %s", what,
                     FMT(utf8_excerpt(&error->arena, word)),
                     spelling_hint(&error->arena, word, all).data);
}

const char *settings_key_name(const Settings *settings, Key key) {
    bool underscore =
        key == KEY_SUPERSEDED_BY && settings->convention.inverse_key == INVERSE_UNDERSCORE;
    return underscore ? "superseded_by" : key_name(key);
}

bool settings_key_is_strict(const Settings *settings, Key key) {
    return key_is_supersession(key) || settings_key_is_list(settings, key);
}

bool settings_key_is_list(const Settings *settings, Key key) {
    return settings->convention.strict_references && key_inverse(key) != KEY_OTHER;
}

const LabelSetting *settings_label(const Settings *settings, Str label) {
    EACH (const LabelSetting, setting, settings->labels)
        if (phrase_equal(label, setting->label))
            return setting;
    return NULL;
}

static LabelUse match_label(const void *context, Str text, size_t *length) {
    const Settings *settings = context;
    Key key = key_read_start(text, length);
    EACH (const LabelSetting, setting, settings->labels) {
        size_t own = phrase_length(text, setting->label);
        if (own && own >= *length) {
            *length = own;
            key = setting->key;
        }
    }
    return key_label_use(key);
}

Labels settings_labels(const Settings *settings) {
    return (Labels){match_label, settings};
}
