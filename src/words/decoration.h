/* What people put around a value without changing it. */
#ifndef ADRFIX_WORDS_DECORATION_H
#define ADRFIX_WORDS_DECORATION_H

#include "base/str.h"

/* For a pattern: an emoji, or the `:name:` of one. */
#define EMOJI_PATTERN "(?:(?&emoji)+|:[a-z_]+:)"

/* Drops one pair of `[]` or `{}` around the whole value, as templates leave behind. */
Str without_brackets(Str text);
/* Drops leading white space, emphasis and emoji. */
Str without_leading_decoration(Str text);
/* Drops brackets, emphasis and emoji at both ends, and a final full stop. */
Str without_decoration(Str text);
/* Whether `text` starts with punctuation in any script. */
bool starts_with_punctuation(Str text);
/* Drops leading white space and what separates a remark from its subject: `,;:.(|` and dashes. */
Str without_leading_punctuation(Str text);
/* Drops what stands between a label and its value. */
Str without_leading_colon(Str text);
bool starts_with_question_mark(Str text);
/* A remark without the punctuation that opens it, or the parentheses around it. */
Str inside_remark(Str text);
/* As the value of `**Status: Accepted** in May` does. */
bool closes_bold(Str text);
/* Whether `text` speaks of a part: "in part", "partly", "section 3". */
bool speaks_of_a_part(Str text);
/* A quick test for any such word, which errs towards yes. */
bool may_name_a_part(Str text);
/* Nothing, `none`, `N/A`, a dash and the like. */
bool says_nothing(Str text);
/* What a site draws: a tag that has an attribute or is closed, a shortcode, or Liquid's tag. */
bool holds_markup(Str text);
/* `TBD`, `{{ DECIDERS }}`, `[list everyone involved]`: what a template left to be filled in. */
bool is_placeholder(Str text);

#endif
