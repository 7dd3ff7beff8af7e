#include "commands/new_record.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"

enum { LONGEST_SLUG = 100, USUAL_WIDTH = 4 };

typedef struct {
    char joint; /* between the words */
    bool keeps_case;
    bool is_absent;
} SlugStyle;

static Str slug_of(const Identity *identity) {
    if (identity->digits.len)
        return identity->title;
    bool is_dated = name_of_path(identity->path).kind == NAME_DATED;
    size_t date = str_until(identity->stem, "0123456789");
    return is_dated ? str_from(identity->stem, str_skip_set(identity->stem, date, "0123456789-_. "))
                    : identity->stem;
}

static SlugStyle learn_slug(RecordList models) {
    size_t hyphens = 0;
    size_t underscores = 0;
    size_t spaces = 0;
    size_t capitalised = 0;
    size_t absent = 0;
    EACH (const Record *const, model, models) {
        Str slug = slug_of((*model)->identity);
        hyphens += str_has_any(slug, "-");
        underscores += str_has_any(slug, "_");
        spaces += str_has_any(slug, " ");
        capitalised += is_upper(str_at(slug, 0));
        absent += slug.len == 0;
    }
    return (SlugStyle){(char)(spaces > hyphens && spaces >= underscores ? ' '
                              : underscores > hyphens                   ? '_'
                                                                        : '-'),
                       2 * capitalised > models.count, 2 * absent > models.count};
}

/* The letters and digits of any script; an apostrophe parts no words. */
static Str write_slug(Arena *arena, Str title, SlugStyle style) {
    static Pattern word = {.source = "(['\\x{2019}]?)([\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*)"};
    Buf slug = {.arena = arena};
    Match match;
    title = style.keeps_case ? title : text_recase(arena, title, RECASE_LOWER);
    while (!style.is_absent && pattern_find(&word, title, &match)) {
        Span span = span_of(title, match.group[0]);
        Str letters = match.group[2];
        if (slug.len && slug.len + letters.len >= LONGEST_SLUG)
            break;
        while (letters.len > LONGEST_SLUG)
            letters.len -= utf8_last(letters).len;
        if (slug.len && !(span.start == 0 && match.group[1].len))
            buf_add_char(&slug, style.joint);
        buf_add(&slug, letters);
        title = str_from(title, span.end);
    }
    return buf_str(&slug);
}

/* `2024-05-16` or `20240516` becomes today. */
static Str redate(const NewRecord *record, Str lead) {
    static Pattern day = {.source = "(?:19|20)\\d\\d(?:([-_.]?)\\d\\d(\\1\\d\\d)?)?(?!\\d)"};
    Match match;
    if (!pattern_find(&day, lead, &match))
        return lead;
    Span span = span_of(lead, match.group[0]);
    Str joint = match.group[1];
    Str today = str_format(record->arena, "%04d%.*s%02d%.*s%02d", record->day.year, FMT(joint),
                           record->day.month, FMT(joint), record->day.day);
    return CONCAT(record->arena, str_slice(lead, 0, span.start),
                  str_slice(today, 0, match.group[0].len), str_from(lead, span.end));
}

static bool is_padded(RecordList models) {
    EACH (const Record *const, model, models)
        if (str_at((*model)->identity->digits, 0) == '0' && (*model)->identity->digits.len > 1)
            return true;
    return false;
}

/* Up to the slug, and with what sets that off. */
static Str write_lead(NewRecord *record, const Identity *model, char joint) {
    Str slug = slug_of(model);
    Str lead = str_slice(model->stem, 0,
                         slug.len ? model->stem.len -
                                        str_from(model->stem, str_find(model->stem, slug)).len
                                  : model->stem.len);
    if (is_one_of(str_at(lead, 0), "[(")) /* a tag, such as `[deprecated]` */
        lead = str_from(lead, str_skip_set(lead, str_until(lead, "])") + 1, "-_ "));
    if (model->digits.len == 0)
        return redate(record, lead);
    size_t end = lead.len;
    while (end && !str_ends(str_slice(lead, 0, end), model->digits))
        end--;
    Str after = str_from(lead, end + (model->suffix != 0));
    record->digits =
        str_format(record->arena, "%0*llu", is_padded(record->models) ? (int)model->digits.len : 0,
                   (unsigned long long)record->number);
    /* In `ADR-2024-001` the year belongs to the series. */
    Str before = str_slice(lead, 0, end - model->digits.len);
    return CONCAT(record->arena, is_digit(str_at(before, 0)) ? redate(record, before) : before,
                  record->digits, after.len ? after : (Str){&joint, 1});
}

void new_name(NewRecord *record) {
    Arena *arena = record->arena;
    SlugStyle style = learn_slug(record->models);
    Str slug = write_slug(arena, record->title, style);
    const Identity *model = record->models.count ? record->models.items[0]->identity : NULL;
    Str lead;
    if (model) {
        lead = write_lead(record, model, style.joint);
    } else if (record->for_log4brains) {
        lead = redate(record, STR("20000101-"));
    } else {
        record->digits =
            str_format(arena, "%0*llu", USUAL_WIDTH, (unsigned long long)record->number);
        lead = CONCAT(arena, record->digits, STR("-"));
    }
    Str stem = str_trim_end(CONCAT(arena, lead, slug), "-_. ");
    Str ending = model ? str_from(identity_name(model), model->stem.len) : STR(".md");
    record->name = stem.len ? CONCAT(arena, stem, ending) : stem;
}
