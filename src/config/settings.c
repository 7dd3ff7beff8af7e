#include "config/settings.h"

#include "base/utf8.h"

const Choices PROFILES = CHOICES([PROFILE_MADR] = "madr", [PROFILE_FORWARD] = "forward",
                                 [PROFILE_BLUEPRINT] = "blueprint");
const Choices STATUS_CASES = CHOICES([CASE_LOWER] = "lower", [CASE_TITLE] = "title");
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
}

const char *convention_inverse_key(Convention convention) {
    return convention.inverse_key ? convention.inverse_key : "none";
}

const char *settings_key_name(const Settings *settings, Key key) {
    const char *inverse = settings->convention.inverse_key;
    return key == KEY_SUPERSEDED_BY && inverse ? inverse : key_name(key);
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

Key settings_label_at(const Settings *settings, Str text, size_t *length) {
    Key key = key_read_start(text, length);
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
