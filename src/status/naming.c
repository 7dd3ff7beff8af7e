#include "status/naming.h"

#include "markdown/link.h"
#include "repo/name.h"
#include "words/decoration.h"

bool opens_with_reference(Str text) {
    text = without_leading_decoration(text);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " ,;)")), ".");
    Number number;
    if (str_at(text, 0) == '[' || name_is_markdown(word))
        return true;
    if (number_read(text, &number))
        return number_is_evident(number);
    return name_read(word).kind == NAME_DATED && is_letter(str_last(word));
}

static bool is_in_a_name(char c) {
    return is_alnum(c) || is_one_of(c, "-_./");
}

static size_t reference_length(Str text) {
    Link link;
    Number number;
    if (str_at(text, 0) == '[')
        return link_read(text, (LinkList){0}, &link) ? link.source.len : 0;
    Str name = str_slice(text, 0, str_skip(text, 0, is_in_a_name));
    size_t numbered = number_read(text, &number);
    Str reference = str_slice(text, 0, numbered > name.len ? numbered : name.len);
    return opens_with_reference(reference) ? reference.len : 0;
}

size_t references_length(Str text) {
    size_t end = 0;
    for (size_t at = 0, length; (length = reference_length(str_from(text, at)));) {
        end = at + length;
        if (str_at(text, end) != ',')
            break;
        at = str_skip(text, end + 1, is_blank);
    }
    return end;
}
