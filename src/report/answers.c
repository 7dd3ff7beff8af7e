#include "report/answers.h"

#include "base/path.h"
#include "base/utf8.h"
#include "report/listing.h"

enum {
    TERMINAL_WIDTH = 80,
    LINES_OF_A_HEADING = 3,
    LINES_OF_AN_OUTCOME = 8,
    LINES_OF_A_SHORT_OUTCOME = 3,
    MOST_IN_FULL = 10, /* of files that cite a record, and of records that govern a file */
};

typedef struct {
    Output out;
    Arena *arena;
    const Snapshot *snapshot;
} Printer;

static void print_line(const Printer *printer, int indent, Paint paint, Str text) {
    fprintf(printer->out.stream, "%*s", indent, "");
    output_text(printer->out, paint, text);
    fputc('\n', printer->out.stream);
}

/* A line breaks at its last space, or in a script without spaces, anywhere. */
static Str take_line(Str *text, size_t width) {
    size_t end = 0;
    for (size_t used = 0; end < text->len && used < width;) {
        Str character = utf8_first(str_from(*text, end));
        used += utf8_width(character);
        end += used <= width ? character.len : 0;
    }
    size_t space = str_find_last(str_slice(*text, 0, end + 1), ' ');
    Str line = str_slice(*text, 0, end < text->len && space != NOT_FOUND ? space : end);
    *text = str_trim(str_from(*text, line.len));
    return line;
}

static void print_wrapped(const Printer *printer, int indent, Paint paint, Str text,
                          size_t most_lines) {
    size_t width = TERMINAL_WIDTH - (size_t)indent;
    text = printable(printer->arena, text);
    for (size_t line = 1; text.len && line <= most_lines; line++)
        print_line(printer, indent, paint,
                   line < most_lines ? take_line(&text, width)
                                     : cut_to_width(printer->arena, text, width));
}

/* `PATH:LINE`, as terminals and editors follow it. */
static Str place_of(const Printer *printer, Str path, size_t line) {
    Str shown = workspace_show(printer->snapshot->cache->workspace, printer->arena, path);
    return line ? str_format(printer->arena, "%.*s:%zu", FMT(shown), line) : shown;
}

static Str heading_of(const Printer *printer, const Record *record) {
    Str title = record->title.words;
    return CONCAT(printer->arena, record->identity->id, title.len ? STR("  ") : STR(""), title);
}

static void print_heading(const Printer *printer, int indent, const Record *record) {
    print_wrapped(printer, indent, PAINT_BOLD, heading_of(printer, record), LINES_OF_A_HEADING);
}

static Str outcome_of(const Printer *printer, const Record *record) {
    return snapshot_decision(printer->snapshot, record)->outcome;
}

/* In a word or two: `superseded` too where the record fails to say so. */
static Str standing_of(const Printer *printer, const Record *record) {
    Status retired = snapshot_retired_as(printer->snapshot, record);
    Str stated = row_of(printer->arena, printer->snapshot, record).status;
    if (retired)
        return str_of(status_name(retired));
    if (!record_stated_status(record) && may_be_in_force(printer->snapshot, record))
        return STR("its status cannot be read");
    return stated.len ? stated : STR("no status");
}

/* For a record that is not known to hold. */
static const char *verdict_on(const Printer *printer, const Record *record) {
    return may_be_in_force(printer->snapshot, record) ? "May be in force" : "Not in force";
}

/* The records in force that stand for it: itself, or its successors. */
static RecordList holding_for(const Printer *printer, const Record *record) {
    RecordList current = snapshot_current(printer->snapshot, record);
    RecordList holding = {0};
    EACH (const Record *const, now, current)
        if (is_in_force(printer->snapshot, *now))
            PUSH(printer->arena, &holding, *now);
    return holding;
}

static void print_standing(const Printer *printer, const Record *record) {
    Arena *arena = printer->arena;
    Row row = row_of(arena, printer->snapshot, record);
    Str standing = standing_of(printer, record);
    bool holds = is_in_force(printer->snapshot, record);
    output_text(printer->out, holds ? PAINT_GREEN : PAINT_YELLOW,
                holds ? STR("In force") : str_of(verdict_on(printer, record)));
    Str line = CONCAT(arena, STR(": "), standing);
    if (row.status.len && !str_equal(row.status, standing))
        line = CONCAT(arena, line, STR(", though it says "), row.status);
    print_line(printer, 0, PAINT_NONE,
               row.date.len ? CONCAT(arena, line, STR("; dated "), row.date) : line);
    print_line(printer, 0, PAINT_CYAN, row.path);
    if (!snapshot_retired_as(printer->snapshot, record))
        return;
    RecordList holding = holding_for(printer, record);
    fputs(holding.count ? "\nWhat holds now:\n" : "\nadrfix found no successor in force.\n",
          printer->out.stream);
    EACH (const Record *const, now, holding) {
        print_heading(printer, 2, *now);
        print_line(printer, 2, PAINT_CYAN, place_of(printer, (*now)->identity->path, 0));
    }
}

static void print_ties(const Printer *printer, const Record *record) {
    TieList ties = ties_of(printer->arena, printer->snapshot, record);
    /* These have no key for the way back, so `list` lacks them. */
    EACH (Edge *const, edge, graph_node(&printer->snapshot->graph, record)->in) {
        Key key = (*edge)->relation;
        if (key_inverse(key) == KEY_OTHER &&
            !graph_find(&printer->snapshot->graph, key, record, (*edge)->from))
            PUSH(printer->arena, &ties,
                 (Tie){str_of(key == KEY_EXTENDS ? "extended-by" : key_name(key)), (*edge)->from});
    }
    size_t width = 0;
    EACH (const Tie, tie, ties)
        width = tie->name.len > width ? tie->name.len : width;
    fputs(ties.count ? "\nRelations:\n" : "", printer->out.stream);
    EACH (const Tie, tie, ties) {
        Str line = str_format(printer->arena, "%-*.*s  %.*s", (int)width, FMT(tie->name),
                              FMT(heading_of(printer, tie->other)));
        Str remark = {0};
        if (!is_in_force(printer->snapshot, tie->other))
            remark = CONCAT(printer->arena, STR(" ("), standing_of(printer, tie->other), STR(")"));
        remark = cut_to_width(printer->arena, remark, TERMINAL_WIDTH / 2);
        line = cut_to_width(printer->arena, line, TERMINAL_WIDTH - 2 - utf8_width(remark));
        print_line(printer, 2, PAINT_NONE, CONCAT(printer->arena, line, remark));
    }
}

typedef struct {
    const CitingLine *first;
    size_t lines;
} CitingFile;

/* Code comes before documents. */
static int compare_citing(const void *left, const void *right) {
    const CitingFile *a = left;
    const CitingFile *b = right;
    int kinds = COMPARE(name_is_document(a->first->path), name_is_document(b->first->path));
    return kinds ? kinds : COMPARE(a->first, b->first);
}

static void print_citations(const Printer *printer, const Record *record) {
    CitingLines lines = citations_of(printer->snapshot, printer->arena, record);
    VEC(CitingFile) files = {0};
    EACH (const CitingLine, line, lines) {
        if (!files.count || !str_equal(LAST(files).first->path, line->path))
            PUSH(printer->arena, &files, (CitingFile){line});
        LAST(files).lines++;
    }
    SORT(files, compare_citing);
    FILE *stream = printer->out.stream;
    if (files.count)
        fprintf(stream, "\nCited in %zu file%s:\n", files.count, plural(files.count));
    else
        fputs("\nNo other file cites it.\n", stream);
    for (size_t i = 0; i < files.count && i < MOST_IN_FULL; i++) {
        const CitingFile *file = &files.items[i];
        fputs("  ", stream);
        output_text(printer->out, PAINT_CYAN,
                    place_of(printer, file->first->path, file->first->line));
        if (file->lines > 1)
            fprintf(stream, " and %zu more line%s", file->lines - 1, plural(file->lines - 1));
        fputc('\n', stream);
    }
    if (files.count > MOST_IN_FULL)
        fprintf(stream, "  and %zu more; `--format json` lists every line\n",
                files.count - MOST_IN_FULL);
}

void show_text(Output out, const Snapshot *snapshot, const Record *record) {
    Arena arena = {0};
    Printer printer = {out, &arena, snapshot};
    print_heading(&printer, 0, record);
    print_standing(&printer, record);
    Str outcome = outcome_of(&printer, record);
    fputs(outcome.len ? "\nDecision:\n" : "", out.stream);
    print_wrapped(&printer, 2, PAINT_NONE, outcome, LINES_OF_AN_OUTCOME);
    print_ties(&printer, record);
    print_citations(&printer, record);
    arena_free(&arena);
}

void show_json(Output out, const Snapshot *snapshot, const Record *record) {
    Arena arena = {0};
    Printer printer = {out, &arena, snapshot};
    json_t *current = json_array();
    RecordList holding = holding_for(&printer, record);
    EACH (const Record *const, now, holding)
        json_array_append_new(current, json_text(id_seen_from(&arena, snapshot, record, *now)));
    json_t *cited_by = json_array();
    CitingLines lines = citations_of(snapshot, &arena, record);
    EACH (const CitingLine, line, lines)
        json_array_append_new(cited_by, json_pack("{s:o, s:o}", "path",
                                                  json_text(place_of(&printer, line->path, 0)),
                                                  "line", json_count(line->line)));
    Row row = row_of(&arena, snapshot, record);
    json_t *object = json_row(snapshot, &row);
    json_object_set_new(object, "in-force", json_boolean(is_in_force(snapshot, record)));
    json_object_set_new(object, "current", current);
    json_object_set_new(object, "outcome", json_text_or_null(outcome_of(&printer, record)));
    json_object_set_new(object, "cited-by", cited_by);
    json_print(out, json_pack("{s:i, s:o}", "version", JSON_FORMAT_VERSION, "record", object));
    arena_free(&arena);
}

/* To follow the record's name. */
static Str why_of(const Printer *printer, const Binding *binding) {
    Arena *arena = printer->arena;
    if (!binding->cited) {
        Str path = place_of(printer, binding->reached.path, 0);
        return CONCAT(arena, binding->reached.key.len ? STR("applies to ") : STR("mentions "),
                      str_is(path, ".") ? STR("this folder") : path);
    }
    Str place = place_of(printer, binding->file, binding->line);
    if (binding->cited == binding->record)
        return CONCAT(arena, STR("is cited at "), place);
    return CONCAT(arena, STR("replaces "), binding->cited->identity->id, STR(", cited at "), place);
}

/* `quoted` has the records whose outcomes stand above already. */
static void print_binding(const Printer *printer, const Binding *binding, bool in_full,
                          Map *quoted) {
    const Record *record = binding->record;
    Str path = record->identity->path;
    print_heading(printer, 2, record);
    if (in_full && map_add(quoted, place_of(printer, path, 0)))
        print_wrapped(printer, 4, PAINT_NONE, outcome_of(printer, record),
                      LINES_OF_A_SHORT_OUTCOME);
    Str place = place_of(printer, path, binding->reached.line);
    Str why = why_of(printer, binding);
    /* A path is never broken, or it could not be clicked. */
    bool fits = 4 + utf8_width(place) + 1 + utf8_width(why) <= TERMINAL_WIDTH;
    fputs("    ", printer->out.stream);
    output_text(printer->out, PAINT_CYAN, place);
    fputs(fits ? "" : "\n", printer->out.stream);
    print_line(printer, fits ? 1 : 4, PAINT_DIM, why);
}

static void print_ruling(const Printer *printer, const Ruling *ruling, Map *quoted) {
    FILE *stream = printer->out.stream;
    size_t count = ruling->bindings.count;
    output_text(printer->out, PAINT_BOLD, ruling->asked.written);
    if (count)
        fprintf(stream, ": %zu decision%s in force\n", count, plural(count));
    else if (path_within(ruling->asked.path, (Str){0}))
        fputs(": no decision governs it\n", stream);
    else
        fputs(": no decision governs it, as it lies outside the repository\n", stream);
    for (size_t i = 0; i < count; i++)
        print_binding(printer, &ruling->bindings.items[i], i < MOST_IN_FULL, quoted);
    EACH (const LapsedCitation, lapsed, ruling->lapsed) {
        Str place = place_of(printer, lapsed->path, lapsed->line);
        Str standing = standing_of(printer, lapsed->record);
        bool shares_number = is_in_force(printer->snapshot, lapsed->record);
        print_line(printer, 2, PAINT_YELLOW,
                   str_format(printer->arena, "%s: %.*s (%.*s), cited at %.*s",
                              shares_number ? "May be meant" : verdict_on(printer, lapsed->record),
                              FMT(lapsed->record->identity->id), FMT(standing), FMT(place)));
    }
}

void rulings_text(Output out, Rulings rulings) {
    Arena arena = {0};
    Map quoted = {.arena = &arena};
    EACH (const Ruling, ruling, rulings) {
        if (ruling > rulings.items && (ruling->bindings.count || ruling[-1].bindings.count))
            fputc('\n', out.stream);
        print_ruling(&(Printer){out, &arena, ruling->snapshot}, ruling, &quoted);
    }
    arena_free(&arena);
}

static json_t *json_binding(const Printer *printer, const Binding *binding) {
    const Record *record = binding->record;
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "id", json_text(record->identity->id), "path",
                     json_text(place_of(printer, record->identity->path, 0)), "title",
                     json_text_or_null(record->title.words), "outcome",
                     json_text_or_null(outcome_of(printer, record)), "why",
                     json_text(why_of(printer, binding)));
}

void rulings_json(Output out, Rulings rulings) {
    json_t *files = json_array();
    EACH (const Ruling, ruling, rulings) {
        Arena scratch = {0};
        Printer printer = {out, &scratch, ruling->snapshot};
        json_t *records = json_array();
        EACH (const Binding, binding, ruling->bindings)
            json_array_append_new(records, json_binding(&printer, binding));
        json_array_append_new(
            files,
            json_pack("{s:o, s:o}", "path", json_text(ruling->asked.written), "records", records));
        arena_free(&scratch);
    }
    json_print(out, json_pack("{s:i, s:o}", "version", JSON_FORMAT_VERSION, "files", files));
}
