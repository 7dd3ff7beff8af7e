#include "status/partial.h"

#include "base/pattern.h"
#include "words/decoration.h"

enum { LONGEST_OPENING = sizeof "superseeded (in part" };

Key partial_supersession(Str text) {
#define PARTLY "(?:partial(?:ly)?|partly|in[-_ ]part)[-_ ]?"
#define VERB "(?:super[sc]ee?de|replace)"
    static Pattern partial = {.source = "(?i)^(?:" PARTLY VERB "([ds])|" VERB
                                        "([ds])[-_ ]\\(?" PARTLY ")"};
    text = str_from(text, str_skip_set(text, 0, "*_"));
    Match match;
    if (!str_starts_fold(text, STR("part")) && !str_starts_fold(text, STR("super")) &&
        !str_starts_fold(text, STR("replace")))
        return KEY_OTHER;
    if (!str_contains_fold(str_slice(text, 0, LONGEST_OPENING), STR("part")) ||
        !pattern_find(&partial, text, &match))
        return KEY_OTHER;
    return to_lower(str_at(match.group[1].len ? match.group[1] : match.group[2], 0)) == 'd'
               ? KEY_SUPERSEDED_BY
               : KEY_SUPERSEDES;
}

PartialClaim partial_supersession_in(Str text) {
#define A_PART                                                                                     \
    "(?<!all |every |both |no )parts?(?: of (?:it|this))?(?: "                                     \
    "(?:is|are|was|were|now|later|since))* "
    static Pattern partial = {.source = "(?i)\\b(?:" PARTLY VERB "[ds]|" VERB "[ds] \\(?" PARTLY
                                        "|(" A_PART VERB "d))"};
    Match match;
    if (!str_contains_fold(text, STR("part")) || !pattern_find(&partial, text, &match))
        return (PartialClaim){0};
    return (PartialClaim){match.group[1].len ? KEY_SUPERSEDED_BY
                                             : partial_supersession(match.group[0]),
                          match.group[0]};
}

bool speaks_of_a_limit(Str remark, Str name) {
    static Pattern limit = {.source = "(?i)(?<![\\w-])(?:only|except|solely|partial|section|"
                                      "chapter|paragraph|clause)(?=s?(?![\\w-]))"};
    Match match;
    return speaks_of_a_part(remark) ||
           (pattern_find(&limit, remark, &match) && !str_contains_fold(name, match.group[0]));
}
