#include "style/naming.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "repo/folder.h"
#include "style/typo.h"
#include "words/lexicon.h"

#define SEPARATORS "-_ ."
#define YES STR("yes")
#define NO STR("no")

/* Together they are the whole name. */
typedef struct {
    Str lead;   /* a date has its separator with it */
    Str number; /* or a draft's placeholder */
    Str kind;   /* the `a` of `0071a`, or the `rfc` of `001rfc-types` */
    Str gap;
    Str words;
    Str ending; /* with any language before it; of a folder, empty */
} Parts;

/* Digits after the date are a time or a count, unless the title starts with them too. */
static size_t dated_lead_length(const Record *record) {
    Str stem = record->identity->stem;
    size_t start = str_until(stem, "0123456789");
    size_t all = str_skip_set(stem, start, "0123456789" SEPARATORS);
    size_t date = number_date_length(str_from(stem, start));
    if (date && is_digit(str_at(record->title.words, 0)))
        return str_skip_set(stem, start + date, SEPARATORS);
    return all;
}

static Parts parts_of_name(const Record *record) {
    const Identity *identity = record->identity;
    Str stem = identity->stem;
    bool is_folder = identity_has_own_folder(identity);
    Str name = is_folder ? stem : path_name(identity->path);
    Parts parts = {.number = identity->digits.len ? identity->digits : name_placeholder(stem)};
    size_t start = 0;
    if (parts.number.len) {
        Span number = span_of(stem, parts.number);
        size_t gap = str_skip(stem, number.end + identity->sub.len, is_lower);
        start = str_skip_set(stem, gap, SEPARATORS);
        parts.lead = str_slice(stem, 0, number.start);
        parts.kind = str_slice(stem, number.end, gap);
        parts.gap = str_slice(stem, gap, start);
    } else if (name_read(stem).kind == NAME_DATED) {
        start = dated_lead_length(record);
        parts.lead = str_slice(stem, 0, start);
    }
    if (str_has_any(stem, ".")) /* Middleman's `.html.md` */
        stem =
            name_stem(str_ends(stem, STR(".html")) ? str_slice(stem, 0, stem.len - STR(".html").len)
                                                   : name_without_language(stem));
    parts.words = str_trim_end(str_from(stem, start), SEPARATORS);
    parts.ending = str_from(name, start + parts.words.len);
    return parts;
}

static char to_nine(char c) {
    return (char)(is_digit(c) ? '9' : c);
}

/* Where the words are parted otherwise, `_` or `-` may still join two. */
static Str joint_of(Str words) {
    size_t hyphens = 0;
    size_t underscores = 0;
    for (size_t i = 0; i < words.len; i++) {
        if (words.data[i] == ' ')
            return STR(" ");
        hyphens += words.data[i] == '-';
        underscores += words.data[i] == '_';
    }
    if (hyphens == underscores)
        return (Str){0};
    return hyphens > underscores ? STR("-") : STR("_");
}

/* Names and acronyms keep their capitals anywhere, so a few of those show nothing. */
static Str has_capitals(Str words) {
    static Pattern caseless = {.source = "\\p{Lo}"};
    if (str_skip_set(words, 0, "abcdefghijklmnopqrstuvwxyz-0123456789_") == words.len)
        return words.len ? NO : (Str){0};
    if (pattern_find(&caseless, words, NULL)) /* Amid Chinese, Latin letters are names. */
        return (Str){0};
    Share capitalised = {0};
    for (size_t i = 0; i < words.len; i++)
        if (is_letter(words.data[i]) && !is_alnum(str_at(words, i - 1)))
            share_cast(&capitalised, is_upper(words.data[i]));
    return is_habit(capitalised) ? YES : (Str){0};
}

/* A folder has none, and `.mdx` or a language is there for a reason. */
static Str plain_ending(Str ending) {
    if (str_is(ending, ".md"))
        return ending;
    Str stem = name_stem(ending);
    bool has_a_reason = str_ends(ending, STR(".mdx")) || name_without_language(stem).len < stem.len;
    return ending.len && !has_a_reason ? ending : (Str){0};
}

/* Unset if the name does not have the choice. */
static Str way_of(const Naming *naming, const Parts *parts, NameTrait trait) {
    switch (trait) {
    case NAME_LEAD:
        if (is_one_of(str_at(parts->lead, 0), "[(")) /* a tag, such as `[deprecated]` */
            return (Str){0};
        return str_has_any(parts->lead, "12") ? str_map(naming->arena, parts->lead, to_nine)
                                              : str_from(parts->lead, 0);
    case NAME_PADDING:
        if (str_at(parts->number, 0) == '0' && parts->number.len > 1)
            return str_slice(STR("NNNNNNNNNNNNNNNNNN"), 0, parts->number.len);
        return parts->number.len && parts->number.len < naming->width ? STR("N") : (Str){0};
    case NAME_GAP:
        return parts->number.len && parts->words.len ? parts->gap : (Str){0};
    case NAME_WORDS:
        return parts->words.len ? YES : NO;
    case NAME_JOINT:
        return joint_of(parts->words);
    case NAME_CASE:
        return has_capitals(parts->words);
    default:
        return plain_ending(parts->ending);
    }
}

static void take_polls(Naming *naming) {
    Poll widths = {.arena = naming->arena};
    EACH (const Record *const, record, naming->records) {
        Parts number = {.number = (*record)->identity->digits};
        Str way = way_of(naming, &number, NAME_PADDING);
        share_cast(&naming->numbered, number.number.len);
        if (way.len)
            poll_cast(&widths, way, NULL);
    }
    naming->width = poll_commonest(&widths).text.len;
    EACH (const Record *const, record, naming->records) {
        Parts parts = parts_of_name(*record);
        for (NameTrait trait = 0; trait < NAME_TRAITS; trait++) {
            Str way = way_of(naming, &parts, trait);
            naming->polls[trait].arena = naming->arena;
            if (str_is_set(way))
                poll_cast(&naming->polls[trait], way, *record);
        }
    }
}

static bool is_in_a_plain_name(char c) {
    return is_lower(c) || is_digit(c) || c == '-';
}

/* Most series are all `0001-small-words.md` with one lead, and are spared the polls. */
static bool is_plainly_uniform(RecordList records) {
    const Identity *first = records.items[0]->identity;
    if (first->digits.len == 0)
        return false;
    Span number = span_of(first->stem, first->digits);
    EACH (const Record *const, record, records) {
        const Identity *own = (*record)->identity;
        if (own->digits.len != first->digits.len || own->title.len == 0 ||
            !str_starts(own->stem, str_slice(first->stem, 0, number.start)) ||
            str_at(own->stem, number.end) != '-' ||
            number.end + 1 + own->title.len != own->stem.len ||
            !str_all(own->title, is_in_a_plain_name) || !str_ends(own->path, STR(".md")))
            return false;
    }
    return true;
}

Namings namings_poll(Arena *arena, const Snapshot *snapshot) {
    Namings namings = {0};
    Map by_series = {.arena = arena};
    Naming *naming = NULL;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *own = snapshot->records[i]->identity;
        const Identity *last = naming ? LAST(naming->records)->identity : NULL;
        if (!last || !str_equal(last->place, own->place) || !str_equal(last->prefix, own->prefix))
            naming = MAP_ENTRY(&by_series,
                               CONCAT(arena, folder_unsorted(own->place), STR("/"), own->prefix),
                               Naming);
        if (!naming->arena) {
            *naming = (Naming){snapshot, arena};
            PUSH(arena, &namings, naming);
        }
        PUSH(arena, &naming->records, snapshot->records[i]);
    }
    EACH (Naming *const, each, namings)
        if (!is_plainly_uniform((*each)->records))
            take_polls(*each);
    return namings;
}

Naming naming_around(Arena *arena, const Snapshot *snapshot, const Identity *file) {
    Str place = folder_unsorted(file->place);
    RecordList beside = {0};
    Poll prefixes = {.arena = arena};
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *other = snapshot->records[i]->identity;
        if (!path_within(other->place, place) || str_equal(other->path, file->path) ||
            !str_equal(folder_unsorted(other->place), place))
            continue;
        PUSH(arena, &beside, snapshot->records[i]);
        poll_cast(&prefixes, other->prefix, NULL);
    }
    Str prefix = file->digits.len ? file->prefix : poll_commonest(&prefixes).text;
    EACH (Answer *const, answer, prefixes.answers)
        if (!file->digits.len && str_starts_fold(file->stem, (*answer)->text))
            prefix = (*answer)->text;
    Naming naming = {snapshot, arena};
    EACH (const Record *const, other, beside)
        if (str_equal((*other)->identity->prefix, prefix))
            PUSH(arena, &naming.records, *other);
    take_polls(&naming);
    return naming;
}

/* Not if one has a number and the other none, unless both have dates. */
static bool can_begin_like(const Parts *parts, const Record *other) {
    Parts theirs = parts_of_name(other);
    return !parts->number.len == !theirs.number.len ||
           (str_has_any(parts->lead, "12") && str_has_any(theirs.lead, "12"));
}

Str naming_slip(const Naming *naming, const Record *record) {
    /* Lists and scripts go by these. How the words are written is worth no dead links. */
    static const char *const TRAITS[NAME_TRAITS] = {[NAME_LEAD] = "how it begins",
                                                    [NAME_PADDING] = "the padding of its number",
                                                    [NAME_GAP] = "what follows its number",
                                                    [NAME_ENDING] = "how it ends"};
    if (record->identity->digits.len && !record->identity->number) /* an introduction, or a draft */
        return (Str){0};
    bool is_polled = naming->numbered.all;
    Parts parts = is_polled ? parts_of_name(record) : (Parts){.words = record->identity->title};
    for (NameTrait trait = 0; is_polled && trait < NAME_TRAITS; trait++) {
        const Poll *poll = &naming->polls[trait];
        Str way =
            TRAITS[trait] && poll->answers.count > 1 ? way_of(naming, &parts, trait) : (Str){0};
        const Record *usual = str_is_set(way) ? poll_habit(poll).example : NULL;
        if (usual && poll_share(poll, way).yes < FEWEST_FOR_A_HABIT &&
            (trait != NAME_LEAD || can_begin_like(&parts, usual)))
            return str_format(naming->arena, "differs from the others, such as `%.*s`, in %s",
                              FMT(identity_name(usual->identity)), TRAITS[trait]);
    }
    Typo typo = typo_in_name(record, parts.words);
    return typo.wrong.len ? str_format(naming->arena, "has `%.*s` where the title has `%.*s`",
                                       FMT(typo.wrong), FMT(typo.meant))
                          : (Str){0};
}

/* What most others do; else the name's own way. */
static Str usual_way(const Naming *naming, NameTrait trait, Str own) {
    Answer usual = poll_majority(&naming->polls[trait]);
    return usual.votes ? usual.text : own;
}

static Str fill(const Naming *naming, Piece slug, OwnParts own) {
    TextPlace place = {naming->snapshot, naming->arena, .kind = TEXT_PLAIN};
    return stencil_piece(&place, NULL, slug, own);
}

/* How the series makes a name's words from a title. */
static Piece usual_slug(const Naming *naming) {
    enum { SHORTEST_CLAUSE = 8 };
    Share capitalised = {0};
    Share ascii = {0};
    Share shortened = {0};
    Share spaced = {0};
    size_t longest = 0;
    EACH (const Record *const, record, naming->records) {
        Str words = parts_of_name(*record).words;
        share_cast(&capitalised, is_upper(str_at(words, 0)));
        share_cast(&ascii, str_all(words, is_ascii));
        share_cast(&spaced, str_has_any((*record)->identity->stem, " "));
        /* Punctuation alone makes a slug only a little shorter than its title. */
        share_cast(&shortened, words.len + SHORTEST_CLAUSE < (*record)->title.words.len);
        longest = words.len > longest ? words.len : longest;
    }
    const Poll *joints = &naming->polls[NAME_JOINT];
    Str joint = poll_commonest(joints).text;
    /* A space breaks links and scripts, so a few names that have one are not enough. */
    if (str_is(joint, " ") && !is_majority(spaced))
        joint = poll_share(joints, STR("_")).yes ? STR("_") : STR("-");
    return (Piece){PIECE_SLUG, joint.len ? joint : STR("-"), .keeps_case = is_majority(capitalised),
                   .drops_accents = is_habit(ascii), .longest = is_habit(shortened) ? longest : 0};
}

static void add_piece(Arena *arena, Stencil *stencil, PieceKind kind, Str text) {
    if (text.len)
        PUSH(arena, &stencil->pieces, (Piece){kind, text});
}

/* In `ADR-2024-001` the year belongs to the series, so only a lead with no prefix has a date. */
static void add_lead(Arena *arena, Stencil *stencil, Parts parts) {
    static Pattern day = {.source = "(?:19|20)\\d\\d(?:([-_.]?)\\d\\d"
                                    "(?:\\1\\d\\d(?:T?\\d{4}(?:\\d\\d)?)?)?)?(?!\\d)"};
    Str lead = parts.lead;
    if (is_one_of(str_at(lead, 0), "[(")) /* a tag, such as `[deprecated]` */
        lead = str_from(lead, str_skip_set(lead, str_until(lead, "])") + 1, "-_ "));
    Match match;
    Span date = {0};
    if ((!parts.number.len || is_digit(str_at(lead, 0))) && pattern_find(&day, lead, &match))
        date = span_of(lead, match.group[0]);
    add_piece(arena, stencil, PIECE_LITERAL, str_slice(lead, 0, date.start));
    add_piece(arena, stencil, PIECE_NAME_DATE, str_span(lead, date));
    add_piece(arena, stencil, PIECE_LITERAL, str_from(lead, date.end));
}

/* `adr-`, where the words of every name open with it, and the titles do not. */
static Str usual_opening(RecordList models) {
    Str words = models.count ? parts_of_name(models.items[0]).words : (Str){0};
    Str prefix = str_slice(words, 0, str_skip(words, 0, is_letter));
    Str opening = str_slice(words, 0, prefix.len + 1);
    Share alike = {0};
    EACH (const Record *const, model, models)
        share_cast(&alike, str_starts(parts_of_name(*model).words, opening) &&
                               !str_starts_fold((*model)->title.words, prefix));
    return is_unbroken_habit(alike) && prefix_is_general(prefix) ? opening : (Str){0};
}

Stencil naming_stencil(Arena *arena, RecordList models, bool is_dated) {
    Naming naming = {.arena = arena, .records = models};
    take_polls(&naming);
    Piece slug = str_equal(usual_way(&naming, NAME_WORDS, YES), NO)
                     ? (Piece){PIECE_LITERAL, STR("")}
                     : usual_slug(&naming);
    Stencil stencil = {models.count ? models.items[0] : NULL};
    Parts parts = is_dated ? (Parts){.lead = STR("20000101-")} : (Parts){.number = STR("0000")};
    if (stencil.example) {
        parts = parts_of_name(stencil.example);
        parts.kind = str_from(parts.kind, stencil.example->identity->sub.len);
    }
    add_lead(arena, &stencil, parts);
    if (is_digit(str_last(parts.number))) {
        add_piece(arena, &stencil, PIECE_NUMBER, parts.number);
        add_piece(arena, &stencil, PIECE_LITERAL, parts.kind);
        add_piece(arena, &stencil, PIECE_LITERAL, parts.gap.len ? parts.gap : slug.text);
    }
    add_piece(arena, &stencil, PIECE_LITERAL, usual_opening(models));
    PUSH(arena, &stencil.pieces, slug);
    return stencil;
}

/* The usual lead, with the name's own date, or else the record's. */
static Str write_lead(const Naming *naming, const Record *record, const Parts *parts) {
    Answer usual = poll_majority(&naming->polls[NAME_LEAD]);
    Str own = way_of(naming, parts, NAME_LEAD);
    if (!usual.votes || !str_is_set(own) || str_equal(own, usual.text) ||
        !can_begin_like(parts, usual.example))
        return parts->lead;
    Str date = str_from(parts->lead, str_until(parts->lead, "0123456789"));
    if (!date.len && date_is_real(record_day(record)))
        date = date_day(naming->arena, record_day(record));
    Buf lead = {.arena = naming->arena};
    for (size_t i = 0; i < usual.text.len; i++) {
        date = str_from(date, str_until(date, "0123456789"));
        if (usual.text.data[i] == '9' && !date.len)
            return parts->lead;
        buf_add(&lead, usual.text.data[i] == '9' ? str_slice(date, 0, 1)
                                                 : str_slice(usual.text, i, i + 1));
        date = str_from(date, usual.text.data[i] == '9');
    }
    return buf_str(&lead);
}

static Str write_words(const Naming *naming, Str own, Str title) {
    Piece slug = usual_slug(naming);
    /* Where no other name shows a joint, this one keeps its own. */
    if (!naming->polls[NAME_JOINT].voters && joint_of(own).len &&
        !(naming->records.count && str_has_any(own, " ")))
        slug.text = joint_of(own);
    return fill(naming, slug, (OwnParts){.title = title});
}

bool naming_takes(const Naming *naming, Str title) {
    Piece slug = usual_slug(naming);
    Str words = fill(naming, slug, (OwnParts){.title = title});
    return !slug.drops_accents || str_all(words, is_ascii);
}

/* Whether the others are called by their whole titles. */
static bool names_by_titles(const Naming *naming) {
    Share whole = {0};
    Piece slug = {PIECE_SLUG, STR("-"), .drops_accents = true};
    EACH (const Record *const, other, naming->records)
        share_cast(&whole,
                   str_equal(fill(naming, slug, parts_of(*other)),
                             fill(naming, slug, (OwnParts){.title = parts_of_name(*other).words})));
    return is_habit(whole);
}

/* A draft's `XXXX. Buy vans` opens with what its name has already. */
static Str without_placeholder(Str title, const Identity *identity) {
    static Pattern lead = {.source = "^(?:" ID_DRAFT_DIGITS ")[\\h" TITLE_JOINTS "]+"};
    Match match;
    return name_placeholder(identity->stem).len && pattern_find(&lead, title, &match)
               ? str_from(title, match.group[0].len)
               : title;
}

/* With no new title, a name keeps its words, unless the others are called by their titles. */
static Str choose_words(const Naming *naming, const Record *record, Str own, NameWish wish) {
    if (str_equal(usual_way(naming, NAME_WORDS, own.len ? YES : NO), NO))
        return STR("");
    if (wish.title.len && naming_takes(naming, wish.title))
        return write_words(naming, own, wish.title);
    if (wish.number && own.len)
        return own;
    Str title = without_placeholder(record->title.words, record->identity);
    if (!wish.title.len && (!own.len || names_by_titles(naming)) &&
        title_can_be_copied(naming->snapshot, record) && naming_takes(naming, title))
        return write_words(naming, own, title);
    Typo typo = typo_in_name(record, own);
    if (typo.wrong.len)
        own = str_replace_slice(naming->arena, own, typo.wrong, typo.meant);
    return naming->records.count ? write_words(naming, own, own) : own;
}

Str naming_write(const Naming *naming, const Record *record, NameWish wish) {
    Arena *arena = naming->arena;
    const Identity *identity = record->identity;
    Parts parts = parts_of_name(record);
    Str words = choose_words(naming, record, parts.words, wish);
    if (!words.len && (!parts.number.len || (wish.title.len && parts.words.len &&
                                             !str_equal(usual_way(naming, NAME_WORDS, YES), NO))))
        return (Str){0};
    if (wish.number || identity->digits.len) {
        /* Where no number is padded, none has the choice, and one digit will do. */
        Str own = naming->numbered.yes && (wish.number || !naming->width) ? (Str){0} : parts.number;
        parts.number =
            str_format(arena, "%0*llu", (int)usual_way(naming, NAME_PADDING, own).len,
                       (unsigned long long)(wish.number ? wish.number : identity->number));
    }
    Str gap = usual_way(naming, NAME_GAP, parts.gap.len ? parts.gap : STR("-"));
    bool is_file = !identity_has_own_folder(identity);
    if (is_file && (!parts.ending.len || plain_ending(parts.ending).len))
        parts.ending = usual_way(naming, NAME_ENDING, parts.ending.len ? parts.ending : STR(".md"));
    return CONCAT(arena, write_lead(naming, record, &parts), parts.number, parts.kind,
                  parts.number.len && words.len ? gap : STR(""), words, parts.ending);
}
