#include "value/naming.h"

#include "value/decoration.h"
#include "workspace/name.h"

bool opens_with_reference(Str text) {
    text = without_leading_decoration(text);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " ,;)")), ".");
    Number number;
    if (str_at(text, 0) == '[' || name_is_markdown(word))
        return true;
    if (number_read(text, &number))
        return number.prefix.len
                   ? is_upper(str_last(number.prefix)) || str_among(number.prefix, "adr")
                   : number_is_padded(number);
    return name_read(word).kind == NAME_DATED && is_letter(str_last(word));
}
