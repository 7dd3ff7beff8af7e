#include "status/partial.h"

#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_OPENING = 64 };

/* The group is set if the record is the one that is superseded. */
#define VERB "(?|(?!(?&two_way))((?&superseded))|(?&superseding))"
#define PARTLY "(?:(?&partly)|(?&partial))"
#define PARTIAL_VERB "(?|" PARTLY "[-_ ]?" VERB "|" VERB "[-_ ]\\(?" PARTLY "[-_ ]?)"

Key partial_supersession(Str text) {
    static Pattern partial = WORDS("^" PARTIAL_VERB);
    text = str_from(text, str_skip_set(text, 0, "*_"));
    bool may_open = LISTED_LENGTH(text, ANY_LANGUAGE, partly) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, partial) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, superseding) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, statuses[STATUS_SUPERSEDED]);
    Match match;
    if (!may_open || !may_name_a_part(str_slice(text, 0, LONGEST_OPENING)) ||
        !pattern_find(&partial, text, &match))
        return KEY_OTHER;
    return match.group[1].len ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
}

PartialClaim partial_supersession_in(Str text) {
    /* "Parts of it were superseded", but not "all parts superseded". */
    static Pattern partial =
        WORDS("(?|" PARTIAL_VERB "|(?&all_or_none) (?&portion)(*SKIP)(*FAIL)|"
              "(?&portion)(?: (?&of) (?&this))?(?: (?&auxiliaries))*+ ((?&superseded)))");
    Match match;
    if (!may_name_a_part(text) || !pattern_find(&partial, text, &match))
        return (PartialClaim){0};
    return (PartialClaim){match.group[1].len ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES, match.group[0]};
}

bool speaks_of_a_limit(Str remark, Str name) {
    static Pattern limit = WORDS("(?<![\\w-])(?:(?&limits)|(?&partial)|(?&sections))(?![\\w-])");
    Match match;
    bool may_limit = MAY_HOLD(remark, limits) || may_name_a_part(remark);
    return speaks_of_a_part(remark) || (may_limit && pattern_find(&limit, remark, &match) &&
                                        !str_contains_fold(name, match.group[0]));
}
