/* What the file and the words around a citation say of it. */
#include "base/path.h"
#include "base/poll.h"
#include "mention/citation.h"
#include "mention/numeral.h"
#include "repo/folder.h"
#include "words/lexicon.h"

static bool holds_a_date(Str path) {
    for (size_t at = 0; at < path.len; at = str_skip(path, at, is_digit) + 1)
        if (number_date_length(str_from(path, at)))
            return true;
    return false;
}

/* `src/legacy` and `app/tasks` hold code that runs, but data in `docs` is as a document is. */
static bool is_documentation(const Catalog *catalog, Str path) {
    Str top = str_slice(path, 0, str_find_char(path, '/'));
    EACH (const Str, collection, catalog->collections)
        if (folder_is_docs(top) && path_within(*collection, top))
            return true;
    return name_is_document(path);
}

static bool may_be_a_paper(Str path) {
    return name_is_markdown(path) || str_ends(path, STR(".json"));
}

static Pattern chronicle = WORDS("(?&chronicles)");

static bool path_is_history(const Catalog *catalog, Str path) {
    static Pattern genre = WORDS("(?i)(?<!\\pL)(?:(?&other_genres)|(?&archives))(?!\\pL)");
    Str extension = str_from(path, str_find_last(path, '.') + 1);
    if (path_is_changelog(path) || holds_a_date(path) ||
        str_among(extension, "csv|tsv|jsonl|ndjson|log|svg|cast"))
        return true;
    return (may_be_a_paper(path) && pattern_find(&genre, path, NULL)) ||
           (is_documentation(catalog, path) &&
            (folder_lies_in_archive(path_folder(path)) || pattern_find(&chronicle, path, NULL)));
}

static bool path_is_plan_or_report(Str path) {
    static Pattern paper = WORDS("(?&reports)");
    return may_be_a_paper(path) && pattern_find(&paper, path, NULL);
}

bool text_is_history(const TextFile *file) {
    return !file->record && path_is_history(&file->names->workspace->catalog, file->path);
}

bool text_is_plan_or_report(const TextFile *file) {
    return !file->record && path_is_plan_or_report(file->path);
}

bool path_is_kept_up(const Catalog *catalog, Str path) {
    const Str *collection = catalog_collection_around(catalog, path);
    if (collection)
        return !folder_lies_in_archive(path_folder(path)) &&
               !pattern_find(&chronicle, str_from(path_folder(path), collection->len), NULL);
    /* At the top of a tool's folder are its standing instructions. */
    bool is_a_tools = str_at(path, 0) == '.' && str_has_any(path_folder(path), "/") &&
                      !str_starts(path, STR(".github/")) && may_be_a_paper(path);
    return !is_a_tools && !path_is_history(catalog, path) && !path_is_plan_or_report(path);
}

/* A test makes up its data, and a web page copies its text. Both mean their comments. */
static bool text_is_only_data(TextFile *file, size_t offset) {
    return !name_is_document(file->path) &&
           (path_holds_samples(file->path) || name_is_web_page(file->path)) &&
           !text_in_comment(file, offset);
}

/* Whether the sentence goes on in the line that starts at `offset`. */
static bool is_wrapped_at(TextFile *file, size_t offset) {
    static Pattern open_end = {.source = "(?:\\b\\p{Ll}+|,)\\s*$"};
    static Pattern goes_on = {
        .source = "^\\h*(?:(?://[/!]?|[#>]|--)\\h*|(?<=\\h)\\* )?(?:(\\p{Ll})|[(\\[\\p{Lu}])"};
    Match match;
    if (!offset || str_at(file->text, offset - 1) != '\n' ||
        !pattern_find(&goes_on, str_slice(file->text, offset, offset + TEXT_REACH), &match))
        return false;
    Str above = str_trim(text_before(file, offset - 1));
    size_t word = span_of(file->text, match.group[0]).end - 1;
    bool is_running = file->body
                          ? !text_in_code_block(file, word) && !str_has_any(match.group[0], "#")
                          : text_in_comment(file, word) && text_in_comment(file, offset - 2);
    return is_running && (pattern_find(&open_end, above, NULL) ||
                          (match.group[1].len && above.len && !is_one_of(str_last(above), ".!?")));
}

static size_t start_of_line(const TextFile *file, size_t offset) {
    return offset - text_before(file, offset).len;
}

static size_t end_of_line(const TextFile *file, size_t offset) {
    return line_next(str_slice(file->text, 0, offset + TEXT_REACH), offset);
}

/* The line that holds `span`, within reach, and those next to it that its sentence runs on into. */
static Span sentence_around(TextFile *file, Span span) {
    Span lines = {start_of_line(file, span.start), end_of_line(file, span.end)};
    return (Span){is_wrapped_at(file, lines.start) ? start_of_line(file, lines.start - 1)
                                                   : lines.start,
                  is_wrapped_at(file, lines.end) ? end_of_line(file, lines.end) : lines.end};
}

/* Whether the word before the span passes the test, or the one that describes it afterwards: "the
 * old ADR-1", "ADR-1 (old)", "ADR-1, which is now old". */
static bool text_calls_it(const TextFile *file, Span span, bool (*test)(Str word)) {
    static Pattern before = {.source = "(\\pL+) [*_`\\[]*$"};
    static Pattern after = WORDS("^[*_`\\]]*(?:, \\pL+(?= (?&auxiliaries)))?,? [ |(\\[*_]*"
                                 "(?:(?&auxiliaries) )*(\\pL+)");
    Match match;
    return (pattern_find(&before, text_before(file, span.start), &match) && test(match.group[1])) ||
           (pattern_find(&after, str_slice(file->text, span.end, span.end + TEXT_REACH), &match) &&
            test(match.group[1]));
}

/* "e.g. ADR-5, ADR-8", "ADR-5, for example," and "proposed in ADR-2" rest nothing on those records.
 */
static bool is_incidental(const TextFile *file, Span span) {
    static Pattern lead =
        WORDS("(?i)(?<!\\pL)(?&incidental)[.,:]* (?:[\\w-]*\\d, )*[*_`\\[]*(?:[^][]*\\]\\(\\S*)?$");
    static Pattern trail = WORDS("^, (?&incidental)[.,)]");
    return pattern_find(&lead, text_before(file, span.start), NULL) ||
           pattern_find(&trail, str_slice(file->text, span.end, span.end + TEXT_REACH), NULL);
}

/* A record of ours or of another series, such as RFC-003; a page that lies among ours, or the
 * other series' index. */
static bool is_a_record_or_beside_them(const TextFile *file) {
    if (file->record)
        return true;
    if (!name_is_document(file->path))
        return false;
    const Str *collection = catalog_collection_around(&file->names->workspace->catalog, file->path);
    Number number = name_of_path(file->path).number;
    return file->self || (collection && folder_speaks_of_decisions(*collection)) ||
           (number.prefix.len && number_is_evident(number)) ||
           (file->is_index && IS_LISTED(path_name(path_folder(file->path)), papers));
}

/* It opens an item or a row, or is a path that a menu or a program holds. */
static bool is_an_entry(TextFile *file, const Mention *mention) {
    static Pattern item = {.source = "^\\s*(?:[-*+|]|\\d+[.)])\\PL*$"};
    if (!name_is_document(file->path))
        return mention->kind == MENTION_NAME && !text_in_comment(file, mention->span.start);
    return pattern_find(&item, text_before(file, mention->span.start), NULL);
}

bool citations_make_an_index(TextFile *file, CitationList citations) {
    const Catalog *catalog = &file->names->workspace->catalog;
    Map listed = {file->arena};
    Share *shares = NEW_ARRAY(file->arena, Share, catalog->collections.count);
    EACH (const Citation, citation, citations)
        if (citation->record && is_an_entry(file, &citation->mention) &&
            map_add(&listed, citation->record->identity->path))
            shares[citation->record->identity->collection].yes++;
    for (size_t i = 0; i < catalog->record_count && listed.count > 1; i++)
        shares[catalog->identities.items[i].collection].all++;
    for (size_t i = 0; i < catalog->collections.count; i++)
        if (shares[i].yes > 1 && !is_majority(share_against(shares[i])))
            return true;
    return false;
}

static bool is_word_for_retired(Str word) {
    const Term *status = lexicon_get(TERM_STATUS, word);
    return (status && status_is_retired((Status)status->meaning)) || IS_LISTED(word, archives) ||
           IS_LISTED(word, reversals) || IS_LISTED(word, superseding);
}

/* Any mention will do, such as a bare number, or a URL that may be ours. */
static bool names_a_successor(const Snapshot *snapshot, TextFile *file, Span sentence,
                              const Record *record) {
    RecordList current = snapshot_current(snapshot, record);
    MentionList mentions = mentions_within(file, sentence);
    EACH (const Mention, mention, mentions) {
        const Record *other = mention_record(file, mention);
        bool follows = other && graph_find(&snapshot->graph, KEY_SUPERSEDES, other, record);
        EACH (const Record *const, successor, current)
            follows |= other == *successor;
        if (follows)
            return true;
    }
    return false;
}

static bool line_speaks_of_the_past(const Snapshot *snapshot, TextFile *file,
                                    const Citation *citation) {
    static Pattern supersession = WORDS("(?&supersession)");
    Span sentence = sentence_around(file, citation->mention.span);
    return pattern_find(&supersession, str_span(file->text, sentence), NULL) ||
           text_calls_it(file, citation->mention.span, is_word_for_retired) ||
           is_incidental(file, citation->mention.span) ||
           names_a_successor(snapshot, file, sentence, citation->record);
}

/* What is not to be edited is a changelog or a migration, or has the finding in its source. */
static bool file_speaks_of_the_past(TextFile *file, CitationList citations) {
    return is_a_record_or_beside_them(file) || text_is_history(file) ||
           text_is_plan_or_report(file) ||
           protection_reason(&file->names->protection, file->path, file->text) ||
           citations_make_an_index(file, citations);
}

CitationList citations_gone_stale(const Snapshot *snapshot, TextFile *file,
                                  CitationList citations) {
    CitationList stale = {0};
    Map last_lines = {file->arena}; /* by the record's path */
    EACH (const Citation, citation, citations) {
        if (!citation->record || citation->mention.doubt.certainty == IN_PASSING ||
            !snapshot_retired_as(snapshot, citation->record))
            continue;
        if (!last_lines.count && file_speaks_of_the_past(file, citations))
            break;
        size_t line = text_line_at(file, citation->mention.span.start);
        size_t *last = MAP_ENTRY(&last_lines, citation->record->identity->path, size_t);
        if (*last != line && !text_is_only_data(file, citation->mention.span.start) &&
            !line_speaks_of_the_past(snapshot, file, citation))
            PUSH(file->arena, &stale, *citation);
        *last = line;
    }
    return stale;
}

static bool is_word_for_absent(Str word) {
    return IS_LISTED(word, absent) || IS_LISTED(word, to_come) || IS_LISTED(word, archives);
}

/* The writer knows that there is no such record, or keeps the decision elsewhere. */
static bool is_meant_so(TextFile *text, const Mention *mention) {
    return text_calls_it(text, mention->span, is_word_for_absent) ||
           is_incidental(text, mention->span) || text_is_only_data(text, mention->span.start) ||
           names_have_section(text->names, str_span(text->text, mention->digits));
}

/* Its target says what is meant. `next` starts at 0, and the offsets must rise. */
static bool is_in_a_link(const TextFile *text, size_t *next, size_t offset) {
    for (; *next < text->links.count; ++*next) {
        const Link *link = &text->links.items[*next];
        Span span = span_of(text->text, link->source);
        if (span.end > offset)
            return span.start <= offset && link->target.len;
    }
    return false;
}

/* `unknown-reference` has those. */
static bool is_in_a_relation(const Record *record, size_t offset) {
    Statements statements = record ? record->document.statements : (Statements){0};
    EACH (const Statement, statement, statements)
        if (span_holds(statement_extent(statement), offset))
            return record_relations_in(record, statement).count > 0;
    return false;
}

/* `CS0182` is a compiler's code where the records are `CS-001`, and `ADR #12` may be an issue. */
static bool is_spelt_like(Names *names, Str written, Number id, const Identity *record) {
    if (str_has_any(written, "#") ||
        (id.prefix.len && !names_have_prefix(names, record, id.prefix)))
        return false;
    bool has_gap = !is_digit(str_at(written, id.prefix.len));
    if (id.prefix.len && !has_gap && !prefix_is_usual(id.prefix) &&
        !(str_starts_fold(record->stem, id.prefix) &&
          is_digit(str_at(record->stem, id.prefix.len))))
        return false;
    return id.digits.len == record->digits.len || names_have_spelling(names, record, id);
}

/* A number far above the last record's belongs to some other series. */
static bool fits_a_series(const TextFile *file, const Mention *mention) {
    enum { MOST_AHEAD = 20 };
    const Catalog *catalog = &file->names->workspace->catalog;
    Str written = str_span(file->text, mention->span);
    Number id;
    if (!number_read(written, &id))
        id = (Number){.digits = str_span(file->text, mention->digits)};
    for (size_t i = catalog->identities.count; i-- > 0;) {
        const Identity *record = &catalog->identities.items[i];
        if (record->digits.len && str_to_number(id.digits) <= record->number + MOST_AHEAD &&
            is_spelt_like(file->names, written, id, record))
            return true;
    }
    return false;
}

static bool is_an_id_of_nothing(const TextFile *file, const Mention *mention) {
    return mention->kind == MENTION_ID && mention->doubt.certainty == CERTAIN &&
           mention->candidates.count == 0 && fits_a_series(file, mention);
}

/* The records' own index tells what became of a number. A changelog is written for readers, who
 * will look its IDs up. */
static bool may_name_anything(const TextFile *file) {
    const Catalog *catalog = &file->names->workspace->catalog;
    return (file->is_index && catalog_is_collection(catalog, path_folder(file->path))) ||
           (text_is_history(file) && !path_is_changelog(file->path)) ||
           text_is_plan_or_report(file) ||
           (name_is_markdown(file->path) && name_is_template(name_of_path(file->path)));
}

CitationList citations_of_nothing(TextFile *file, CitationList citations) {
    CitationList dead = {0};
    if (may_name_anything(file))
        return dead;
    size_t link = 0;
    EACH (const Citation, citation, citations) {
        const Mention *mention = &citation->mention;
        if (is_an_id_of_nothing(file, mention) && !is_in_a_link(file, &link, mention->span.start) &&
            !is_in_a_relation(file->record, mention->span.start) && !is_meant_so(file, mention))
            PUSH(file->arena, &dead, *citation);
    }
    return dead;
}
