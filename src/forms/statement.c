#include "forms/statement.h"

#include "base/lines.h"
#include "words/decoration.h"

const Form form_frontmatter = {0};
const Form form_list = {.takes_siblings = true};
const Form form_line = {.takes_siblings = true};
const Form form_quote = {.takes_siblings = true};
const Form form_shared_line = {0};
const Form form_sentence = {0};
const Form form_table = {.takes_siblings = true};
const Form form_columns = {0};
const Form form_section = {.has_anchor = true};
const Form form_links = {.is_navigation = true};

bool statement_is_blank(const Statement *statement) {
    EACH (const Item, item, statement->items) {
        bool is_null = item->text.len == 0 ||
                       (item->style == STYLE_PLAIN && item->text.len <= STR("null").len &&
                        str_among(item->text, "null|~"));
        if (statement_is_key(statement) ? !is_null : !says_nothing(item->text))
            return false;
    }
    return true;
}

Str statement_comment(const Statement *statement, Str text, size_t offset) {
    Str rest = line_rest(text, offset);
    return str_from(rest, str_find(rest, statement_is_key(statement) ? STR(" #") : STR("<!--")));
}

bool statement_has_one_value(const Statement *statement) {
    if (statement->shape == SHAPE_MAPPING)
        return statement->items.count == 2 && statement->items.items[1].text.len == 0;
    return statement->items.count == 1;
}
