#include "edit/shape.h"

#include "status/status.h"
#include "words/decoration.h"
#include "words/lexicon.h"

#define WIDE_OPEN STR("\xEF\xBC\x88")
#define WIDE_CLOSE STR("\xEF\xBC\x89")

Str leading_emoji(Str text) {
    static Pattern emoji = {.source = "^[*_`]*(" EMOJI_PATTERN ")"};
    Match match;
    return pattern_find(&emoji, text, &match) ? match.group[1] : (Str){0};
}

Str with_mark(Arena *arena, Str mark, Str words) {
    return mark.len ? CONCAT(arena, mark, STR(" "), words) : words;
}

/* Takes the day that `*text` opens with, and gives `day` in its form. Else empty. */
static Str take_day(Arena *arena, const Settings *settings, Date day, Str *text) {
    Date theirs = date_read(*text, settings->date_order);
    Str written = date_shows_form(theirs) || theirs.kind == DATE_AMBIGUOUS ? theirs.written
                                                                           : STR("YYYY-MM-DD");
    if (!str_starts(*text, written))
        return (Str){0};
    *text = str_from(*text, written.len);
    return date_write_like(arena, day, theirs);
}

static Str take(Pattern *pattern, Str *text) {
    Match match;
    if (!pattern_find(pattern, *text, &match))
        return (Str){0};
    *text = str_from(*text, match.group[0].len);
    return match.group[0];
}

Shaped status_in_shape(Arena *arena, const Settings *settings, Place place, Str old,
                       ShapeParts parts) {
    static Pattern joint =
        WORDS("^(?:[\\h:,(\\x{B7}\\x{FF08}\\x{FF0C}]|(?&dash))++(?:(?&on)\\h+)?");
    static Pattern emphasis = {.source = "^[*_`]+"};
    static Pattern emoji = {.source = "^\\h*" EMOJI_PATTERN "\\h*"};
    static Pattern letters = {.source = "^\\pL+"};
    Str lead = take_day(arena, settings, parts.day, &old);
    lead = lead.len ? CONCAT(arena, lead, take(&joint, &old)) : lead;
    if (place == IN_FRONTMATTER)
        return (Shaped){CONCAT(arena, lead, parts.words), lead.len > 0};
    bool is_marked = take(&emoji, &old).len;
    Str marks = take(&emphasis, &old);
    is_marked |= take(&emoji, &old).len > 0;
    Str theirs = status_read_first_word(old, settings).word;
    if (theirs.len && str_starts(old, theirs))
        old = str_from(old, theirs.len);
    else
        take(&letters, &old);
    take(&emphasis, &old);
    Str text = CONCAT(arena, marks, parts.words, marks);
    Str rest = old;
    if (parts.mark.len && take(&emoji, &rest).len)
        text = CONCAT(arena, text, STR(" "), parts.mark);
    else if (parts.mark.len && is_marked)
        text = CONCAT(arena, parts.mark, STR(" "), text);
    rest = old;
    Str between = take(&joint, &rest);
    Str day = between.len ? take_day(arena, settings, parts.day, &rest) : (Str){0};
    if (day.len) {
        Str closing = str_contains(between, WIDE_OPEN) ? WIDE_CLOSE : (Str){0};
        closing = str_has_any(between, "(") ? STR(")") : closing;
        text = CONCAT(arena, text, between, day, closing);
        old = str_starts(rest, closing) ? str_from(rest, closing.len) : rest;
    }
    Str stop = str_among(old, ".|\xE3\x80\x82") ? old : (Str){0};
    return (Shaped){CONCAT(arena, lead, text, stop), lead.len || day.len};
}
