#include "forms/verify.h"

#include "forms/frontmatter.h"
#include "forms/verify_body.h"

/* A new block of frontmatter brings a blank line. */
static bool body_is_untouched(const Document *before, const Document *after) {
    Str old = str_from(before->text, before->frontmatter.end);
    Str now = str_from(after->text, after->frontmatter.end);
    return str_ends(now, old) && str_skip(now, 0, is_space) >= now.len - old.len;
}

Verdict edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after) {
    YamlEditList keys = {0};
    EditList fields = {0};
    EACH (const Edit, edit, edits) {
        if (edit_is_in_body(edit))
            PUSH(scratch, &fields, *edit);
        else if (edit->kind != EDIT_QUOTE_VALUES)
            PUSH(scratch, &keys, frontmatter_edit(edit));
    }
    if (fields.count && fields.items[0].kind == EDIT_REPLACE_TEXT &&
        !text_is_as_meant(scratch, before, fields, after))
        return VERDICT_BODY_DIFFERS;
    if (after->problem.is_limit)
        return VERDICT_PAST_A_LIMIT;
    bool keys_match = !document_is_broken(after) &&
                      (document_is_broken(before) ||
                       yaml_verify(scratch, &before->frontmatter, keys, &after->frontmatter));
    if (fields.count && fields.items[0].kind == EDIT_REPLACE_TEXT)
        return keys_match ? VERDICT_AS_MEANT : VERDICT_WRONG;
    if (fields.count == 0)
        return keys_match && body_is_untouched(before, after) ? VERDICT_AS_MEANT : VERDICT_WRONG;
    /* If the keys are what is wrong, that shows once the body is left alone. */
    return keys_match && body_is_as_meant(scratch, before, fields, after) ? VERDICT_AS_MEANT
                                                                          : VERDICT_BODY_DIFFERS;
}
