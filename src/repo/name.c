#include "repo/name.h"

#include "base/path.h"
#include "base/pattern.h"
#include "words/lexicon.h"

enum { DATE_DIGITS = 8 };

#define SEPARATORS "-_ ."
#define MARKDOWN "md|mdx|markdown"
#define OTHER_MARKUP "adoc|asciidoc|rst"

static Str without_extension(Str file_name, const char *extensions) {
    size_t dot = str_find_last(file_name, '.');
    bool known = dot != NOT_FOUND && str_among(str_from(file_name, dot + 1), extensions);
    return known ? str_slice(file_name, 0, dot) : file_name;
}

Str name_stem(Str file_name) {
    return without_extension(file_name, MARKDOWN);
}

Str name_bare(Str file_name) {
    return without_extension(file_name, MARKDOWN "|" OTHER_MARKUP);
}

bool name_is_markdown(Str file_name) {
    return name_stem(file_name).len < file_name.len;
}

bool name_is_other_markup(Str file_name) {
    return without_extension(file_name, OTHER_MARKUP).len < file_name.len;
}

bool name_is_web_page(Str file_name) {
    return str_ends(file_name, STR(".html"));
}

bool name_is_translations(Str file_name) {
    return without_extension(file_name, "po|pot|xlf|xliff").len < file_name.len;
}

bool name_is_front_page(Str file_name) {
    return str_among(name_bare(file_name), "readme|index|_index");
}

static bool read_dated(Str stem, FileName *name) {
    static Pattern year_and_month = {.source = "^(?:19|20)\\d\\d-\\d\\d"}; /* 2024-01-use-x */
    size_t label = str_starts_fold(stem, STR(USUAL_PREFIX)) ? STR(USUAL_PREFIX).len : 0;
    label += label ? number_gap_length(str_from(stem, label)) : 0;
    size_t date = number_date_length(str_from(stem, label));
    if (date == 0)
        return is_one_of(str_at(stem, 0), "12") && pattern_find(&year_and_month, stem, NULL);
    Str rest = str_from(stem, label + date + 1);
    Number number;
    size_t end = is_digit(str_at(rest, 0)) ? number_read(rest, &number) : 0;
    if (str_at(stem, label + date) == '_' && end && number.digits.len > 1) {
        name->title = str_trim_set(str_from(rest, end), SEPARATORS);
        name->kind = NAME_NUMBERED;
        name->number = number;
    }
    return true;
}

static size_t tag_length(Str stem) {
    if (!is_one_of(str_at(stem, 0), "[(") || is_digit(str_at(stem, 1)))
        return 0;
    size_t close = str_until(stem, "])");
    return close < stem.len ? str_skip_set(stem, close + 1, SEPARATORS) : 0;
}

/* Padded digits need no gap after them, where a capital starts the title, as in `0002UseRedis`, or
 * the record's kind comes first, as in `002adr-use-redis`. */
static size_t read_without_a_gap(Str text, Number *number) {
    static Pattern form = {.source = "^(0\\d\\d+)(?:[A-Z][A-Za-z]|[a-z]{2,4}[-_ ])"};
    Match match;
    return str_at(text, 0) == '0' && pattern_find(&form, text, &match)
               ? number_read(match.group[1], number)
               : 0;
}

/* `Lantern-ADR`, but not `notes-on-ADR`. */
static bool is_a_projects_prefix(Str prefix) {
    return is_upper(str_at(prefix, 0)) &&
           str_is(str_from(prefix, str_until(prefix, "-_") + 1), USUAL_PREFIX);
}

static FileName read_stem(Str stem) {
    Str text = str_from(stem, tag_length(stem));
    FileName name = {.kind = NAME_DATED, .stem = stem, .is_tagged = text.len < stem.len};
    if (read_dated(text, &name))
        return name;
    size_t end = number_read(text, &name.number);
    end = end ? end : read_without_a_gap(text, &name.number);
    /* `use-java-8` and `S3-storage` are titles. */
    if (end == 0 || (name.number.prefix.len && !number_is_evident(name.number) &&
                     !is_a_projects_prefix(name.number.prefix)))
        return (FileName){.kind = NAME_PLAIN, .stem = stem};
    name.kind = NAME_NUMBERED;
    name.is_companion = str_at(text, end) == '.' && is_alnum(str_at(text, end + 1));
    if (name.is_companion && is_digit(str_at(text, end + 1)))
        name.part = str_slice(text, end, str_skip_set(text, end, "0123456789."));
    end = name.part.len ? end + name.part.len : str_skip(text, end, is_lower);
    name.title = str_trim_set(str_from(text, end), SEPARATORS);
    return name;
}

FileName name_read(Str file_name) {
    return read_stem(name_bare(file_name));
}

bool name_lacks_extension(Str file_name) {
    Str ending = str_from(file_name, str_find_last(file_name, '.'));
    bool is_extension = ending.len && str_skip(ending, 1, is_digit) < ending.len &&
                        str_skip(ending, 1, is_alnum) == ending.len;
    return !is_extension && name_read(file_name).kind != NAME_PLAIN;
}

Str name_placeholder(Str file_name) {
    static Pattern draft = WORDS("^(?:[A-Z]{2,5}?(?=[XN]{3})|(?:[A-Z]{2,5}|" ID_USUAL_PREFIX
                                 ")[-_ ]|)(" ID_DRAFT_DIGITS "|(?i:tbd)|(?&drafts))(?:[-_ .]|$)");
    Match match;
    /* Most names have their number. */
    size_t end = str_skip(file_name, str_until(file_name, "0123456789"), is_digit);
    if (end <= STR("ADR-0000").len && is_digit(str_at(file_name, end - 1)) &&
        !is_one_of(str_at(file_name, end), "XxNn?"))
        return (Str){0};
    return pattern_find(&draft, file_name, &match) ? match.group[1] : (Str){0};
}

/* `2024`, `2024-01` and `1.2` sort things; they name nothing. */
static bool names_a_record(FileName folder) {
    if (folder.kind == NAME_PLAIN || folder.is_companion)
        return false;
    return folder.title.len || folder.number.prefix.len || number_is_padded(folder.number) ||
           (folder.kind == NAME_DATED && folder.stem.len >= DATE_DIGITS);
}

FileName name_of_path(Str path) {
    if (name_is_front_page(path_name(path))) {
        FileName folder = read_stem(path_name(path_folder(path)));
        folder.is_folders = true;
        if (names_a_record(folder))
            return folder;
    }
    return name_read(path_name(path));
}

/* `digits` is the slice of `file_name` that `filename-pattern` took for the number. */
static FileName name_around(Str file_name, Str digits, bool is_folders) {
    Str id = str_through(file_name, digits);
    Number number;
    if (number_read(id, &number) != id.len)
        number = (Number){.digits = str_slice(digits, 0, str_skip(digits, 0, is_digit))};
    Str stem = name_stem(file_name);
    Str title = str_trim_set(str_from(stem, id.len), SEPARATORS);
    return (FileName){NAME_NUMBERED,       stem, title, number, .is_folders = is_folders,
                      .fits_pattern = true};
}

static bool fail_pattern(const Settings *settings, const char *setting, Str path, Error *error) {
    return error && error_reword(error, "%.*s: `%s` gave up on %.*s (%.*s); simplify it",
                                 FMT(settings->file), setting, FMT(path), FMT(error->message));
}

bool name_by_settings(Arena *arena, const Settings *settings, Str path, FileName *name,
                      Error *error) {
    *name = name_of_path(path);
    /* The settings' patterns are written for Markdown files. */
    Str file_name = name->is_folders || name_is_other_markup(path)
                        ? CONCAT(arena, name->stem, STR(".md"))
                        : path_name(path);
    Str digits = {0};
    if (settings->filename_pattern.source &&
        !pattern_capture(&settings->filename_pattern, file_name, "number", &digits, error))
        return fail_pattern(settings, "filename-pattern", path, error);
    if (is_digit(str_at(digits, 0)))
        *name = name_around(file_name, digits, name->is_folders);
    /* The rule that applies this one has no way to fail. */
    return !settings->filename_format.source ||
           pattern_test(&settings->filename_format, file_name, &(bool){false}, error) ||
           fail_pattern(settings, "filename-format", path, error);
}

Str name_place(FileName name, Str path) {
    return path_folder(name.is_folders ? path_folder(path) : path);
}

static bool has_a_real_mark(FileName name) {
    return name.kind == NAME_DATED ||
           (name.kind == NAME_NUMBERED && str_to_number(name.number.digits));
}

bool title_is_only_template(Str title) {
    static Pattern whole =
        WORDS("(?i)^(?:m?adr[-_ ]?)?(?:(?&templates)|(?&models))(?:[-_ ](?:d[ei]?[-_ ])?m?adr)?$");
    return title.len && pattern_find(&whole, title, NULL);
}

bool name_is_template(FileName name) {
    static Pattern word = WORDS("(?&templates)");
    Str title = name.kind == NAME_NUMBERED ? name.title : str_trim_set(name.stem, "_");
    return !has_a_real_mark(name) &&
           (pattern_find(&word, name.stem, NULL) || title_is_only_template(title));
}

bool name_is_index_or_template(FileName name) {
    if (has_a_real_mark(name))
        return false;
    Str stem = str_trim_set(name.stem, "_");
    Str title =
        name.kind == NAME_NUMBERED ? name.title : str_slice(stem, 0, str_find_char(stem, '.'));
    return str_among(title, "readme|index") || name_is_template(name);
}

bool title_is_annex(Str title) {
    static Pattern annex = WORDS("(?&annexes)|(?&supplements)(?=[-_ ]?\\d|$)");
    return pattern_find(&annex, title, NULL);
}

bool title_is_paper(Str title) {
    static Pattern paper = WORDS("(?i)(?:^|[-_ ./])(?:(?&reports)|(?&manuals))(?:[-_ ./]|$)");
    return title.len && pattern_find(&paper, title, NULL);
}

bool name_is_manual(Str name) {
    static Pattern manual = WORDS("(?&manuals)");
    return pattern_find(&manual, name, NULL);
}

Str name_without_language(Str stem) {
    static Pattern tag = WORDS("(?i)\\.(?&tags)(?:[-_][a-z]{2,4})?$");
    Match match;
    return str_has_any(stem, ".") && pattern_find(&tag, stem, &match)
               ? str_slice(stem, 0, stem.len - match.group[0].len)
               : stem;
}

Str title_annotated(Str title) {
    static Pattern ending = WORDS("^(?:(.*?)[-_ .]+)??"
                                  "(?:(?&kinds_of_notes)[-_ ])?"
                                  "(?:(?&notes)|(?&tags))(?:[-_ ]?\\d+)?$");
    Match match;
    return pattern_find(&ending, title, &match) ? str_slice(title, 0, match.group[1].len)
                                                : (Str){0};
}

/* Alone, a version may well be a product's: `v6-upgrade`. */
bool titles_are_versions(Str a, Str b) {
    static Pattern versioned = {.source =
                                    "(?i)^(?:(.*?)[-_ .]+)??"
                                    "((?:v|rev[-_]?|version[-_]?)\\d[\\d.]*)(?:[-_ ]+(.*))?$"};
    Match first;
    Match second;
    if (!pattern_find(&versioned, a, &first))
        return pattern_find(&versioned, b, NULL) && titles_are_versions(b, a);
    if (pattern_find(&versioned, b, &second))
        return str_equal(first.group[1], second.group[1]) &&
               !str_equal_fold(first.group[2], second.group[2]);
    return str_equal(b, first.group[1].len ? first.group[1] : first.group[3]);
}
