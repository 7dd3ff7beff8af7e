#include "report/listing.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "markdown/link.h"
#include "report/findings.h"
#include "snapshot/snapshot.h"
#include "style/stencil.h"
#include "style/style.h"
#include "words/decoration.h"

enum { WIDEST_STATUS = 20, MOST_SUCCESSORS = 3 };

static Str without_emphasis(Arena *arena, Str text) {
    Buf plain = {.arena = arena};
    while (text.len)
        buf_add(&plain, str_cut(&text, '*'));
    return str_trim_set(buf_str(&plain), "_` ");
}

static Str without_targets(Arena *arena, Str text) {
    return str_contains(text, STR("](")) ? markdown_plain_text(arena, text) : text;
}

static Str shown_status(Arena *arena, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    if (!status)
        return (Str){0};
    if (status->text.fault == STATUS_DENIED) /* The mark is no decoration. */
        return utf8_excerpt(arena, without_emphasis(arena, stated_status_text(status)));
    Str common = status_common_word(status);
    if (common.len)
        return common;
    if (status->text.fault)
        return utf8_excerpt(arena,
                            without_decoration(without_targets(arena, stated_status_text(status))));
    return status->text.value == STATUS_OWN ? status->text.word
                                            : str_of(status_name(status->text.value));
}

Str cut_to_width(Arena *arena, Str text, size_t limit) {
    if (utf8_width(text) <= limit)
        return text;
    size_t end = 0;
    for (size_t width = STR("...").len; end < text.len;) {
        Str character = utf8_first(str_from(text, end));
        width += utf8_width(character);
        if (width > limit)
            break;
        end += character.len;
    }
    return str_format(arena, "%.*s...", FMT(str_trim(str_slice(text, 0, end))));
}

Str shown_title(const Record *record) {
    const Identity *identity = record->identity;
    bool is_named = record->title.words.len || str_equal(identity->id, identity->stem);
    return is_named ? record->title.words : identity->title;
}

Row row_of(Arena *arena, const Snapshot *snapshot, const Record *record) {
    Date date = record_day(record);
    return (Row){record,
                 workspace_show(snapshot->cache->workspace, arena, record->identity->path),
                 shown_status(arena, record),
                 date_is_real(date) ? date_day(arena, date) : (Str){0},
                 record_domain(record),
                 record->title.words};
}

RowList rows_of(Arena *arena, const Snapshot *snapshot) {
    RowList rows = {NEW_ARRAY(arena, Row, snapshot->count), snapshot->count};
    for (size_t i = 0; i < snapshot->count; i++)
        rows.items[i] = row_of(arena, snapshot, snapshot->records[i]);
    return rows;
}

Str id_seen_from(Arena *arena, const Snapshot *snapshot, const Record *record,
                 const Record *other) {
    return reference_write(&(Viewpoint){arena, snapshot->catalog, record->identity},
                           other->identity);
}

typedef enum {
    COLUMN_ID,
    COLUMN_STATUS,
    COLUMN_SUCCESSOR,
    COLUMN_DATE,
    COLUMN_DOMAIN,
    COLUMN_FOLDER,
    COLUMN_TITLE,
    COLUMNS
} Column;

typedef struct {
    Str cells[COLUMNS];
} TableLine;

/* The arrow says what the column is, where there is no header. */
static Str successors_of(Arena *arena, const Snapshot *snapshot, const Record *record) {
    StrList ids = {0};
    bool is_retired = snapshot_retired_as(snapshot, record) != STATUS_NONE;
    EACH (Edge *const, edge, graph_node(&snapshot->graph, record)->in)
        if (is_retired && (*edge)->relation == KEY_SUPERSEDES && edge_is_sound(*edge) &&
            edge_has_taken_effect(*edge))
            PUSH(arena, &ids, id_seen_from(arena, snapshot, record, (*edge)->from));
    if (ids.count > MOST_SUCCESSORS) {
        ids.count = MOST_SUCCESSORS;
        LAST(ids) = STR("...");
    }
    return ids.count ? CONCAT(arena, STR("-> "), str_join(arena, ids, ", ")) : (Str){0};
}

/* In the whole repository, as a filter may leave only one of the two. */
static bool has_one_id_in_two_folders(Arena *arena, const Snapshot *snapshot) {
    Map first = {.arena = arena};
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *identity = snapshot->records[i]->identity;
        Str *place = MAP_ENTRY(&first, identity->id, Str);
        if (str_is_set(*place) && !str_equal(*place, path_or_dot(identity->place)))
            return true;
        *place = path_or_dot(identity->place);
    }
    return false;
}

static void print_line(Output out, Paint paint, const TableLine *line, const size_t *widths) {
    size_t padding = 0;
    for (Column i = 0; i < COLUMNS; i++) {
        if (!widths[i])
            continue;
        Str cell = line->cells[i].len ? line->cells[i] : STR("-");
        fprintf(out.stream, "%*s", (int)padding, "");
        output_text(out, paint, cell);
        size_t width = utf8_width(cell);
        padding = (widths[i] > width ? widths[i] - width : 0) + 2;
    }
    fputc('\n', out.stream);
}

void listing_text(Output out, const Snapshot *snapshot, RowList rows) {
    Arena arena = {0};
    bool needs_folders = has_one_id_in_two_folders(&arena, snapshot);
    VEC(TableLine) lines = {0};
    size_t widths[COLUMNS] = {0}; /* 0 for a column that is empty */
    EACH (const Row, row, rows) {
        const Identity *identity = row->record->identity;
        Str folder = workspace_show(snapshot->cache->workspace, &arena, identity->place);
        TableLine line = {{identity->id,
                           cut_to_width(&arena, printable(&arena, row->status), WIDEST_STATUS),
                           successors_of(&arena, snapshot, row->record), row->date, row->domain,
                           needs_folders ? folder : (Str){0}, shown_title(row->record)}};
        for (Column i = 0; i < COLUMNS; i++) {
            line.cells[i] = printable(&arena, line.cells[i]);
            size_t width = utf8_width(line.cells[i]);
            /* A twin's ID is its whole name, which widens only its own row. */
            if (i == COLUMN_ID && identity->twin)
                width = identity->prefix.len + STR("-").len + identity->digits.len;
            widths[i] = width > widths[i] ? width : widths[i];
        }
        PUSH(&arena, &lines, line);
    }
    if (out.for_people && rows.count) {
        TableLine header = {{STR("ID"), STR("STATUS"), STR("SUCCESSOR"), STR("DATE"), STR("DOMAIN"),
                             STR("FOLDER"), STR("TITLE")}};
        for (Column i = 0; i < COLUMNS; i++)
            if (widths[i] && widths[i] < header.cells[i].len)
                widths[i] = header.cells[i].len;
        print_line(out, PAINT_BOLD, &header, widths);
    }
    EACH (const TableLine, line, lines)
        print_line(out, PAINT_NONE, line, widths);
    arena_free(&arena);
}

static Str shared_folder(const Snapshot *snapshot, RowList rows) {
    StrList collections = snapshot->catalog->collections;
    Str folder =
        rows.count ? collections.items[rows.items[0].record->identity->collection] : (Str){0};
    EACH (const Row, row, rows)
        while (folder.len && !path_within(row->record->identity->path, folder))
            folder = path_folder(folder);
    return folder;
}

static void print_cell(Output out, Str text) {
    fputs(text.len ? " " : "", out.stream);
    markdown_text(out, text);
    fputs(" |", out.stream);
}

void listing_markdown(Output out, const Snapshot *snapshot, RowList rows) {
    Arena arena = {0};
    TextPlace place = {snapshot, &arena,
                       path_join(&arena, shared_folder(snapshot, rows), STR("README.md"))};
    bool has_dates = false;
    bool has_domains = false;
    EACH (const Row, row, rows) {
        has_dates |= row->date.len > 0;
        has_domains |= row->domain.len > 0;
    }
    fprintf(out.stream, "| ADR | Title | Status |%s%s\n|---|---|---|%s%s\n",
            has_dates ? " Date |" : "", has_domains ? " Domain |" : "", has_dates ? "---|" : "",
            has_domains ? "---|" : "");
    EACH (const Row, row, rows) {
        Str id = markdown_escape(&arena, row->record->identity->id);
        fputs("| ", out.stream);
        output_text(out, PAINT_NONE,
                    stencil_fill_with_text(&place, &(Stencil){0}, parts_of(row->record), id));
        fputs(" |", out.stream);
        print_cell(out, title_can_be_copied(snapshot, row->record) ? row->title : (Str){0});
        print_cell(out, row->status);
        if (has_dates)
            print_cell(out, row->date);
        if (has_domains)
            print_cell(out, row->domain);
        fputc('\n', out.stream);
    }
    arena_free(&arena);
}

static Tie tie_by(Arena *arena, const Record *record, const Edge *edge, Key key) {
    bool partly = edge->partial && edge->relation == KEY_SUPERSEDES;
    return (Tie){str_format(arena, "%s%s", partly ? "partly-" : "", key_name(key)),
                 edge_other(edge, record)};
}

TieList ties_of(Arena *arena, const Snapshot *snapshot, const Record *record) {
    TieList ties = {0};
    const Node *node = graph_node(&snapshot->graph, record);
    EACH (Edge *const, edge, node->out)
        PUSH(arena, &ties, tie_by(arena, record, *edge, (*edge)->relation));
    EACH (Edge *const, edge, node->in)
        if (key_inverse((*edge)->relation) != KEY_OTHER && edge_is_sound(*edge))
            PUSH(arena, &ties, tie_by(arena, record, *edge, key_inverse((*edge)->relation)));
    return ties;
}

json_t *json_row(const Snapshot *snapshot, const Row *row) {
    json_t *object =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "id", json_text(row->record->identity->id),
                  "path", json_text(row->path), "title", json_text_or_null(row->title), "status",
                  json_text_or_null(row->status), "date", json_text_or_null(row->date), "domain",
                  json_text_or_null(row->domain));
    for (Key key = 0; key < KEY_COUNT; key++)
        if (key_is_relation(key))
            json_object_set_new(object, key_name(key), json_array());
    json_object_set_new(object, "partly-supersedes", json_array());
    json_object_set_new(object, "partly-superseded-by", json_array());
    Arena scratch = {0};
    TieList ties = ties_of(&scratch, snapshot, row->record);
    EACH (const Tie, tie, ties)
        json_array_append_new(json_object_get(object, str_c(&scratch, tie->name)),
                              json_text(id_seen_from(&scratch, snapshot, row->record, tie->other)));
    arena_free(&scratch);
    return object;
}

void listing_json(Output out, const Snapshot *snapshot, RowList rows) {
    json_t *records = json_array();
    EACH (const Row, row, rows)
        json_array_append_new(records, json_row(snapshot, row));
    json_print(out, json_pack("{s:i, s:o}", "version", JSON_FORMAT_VERSION, "records", records));
}

/* Records without a domain come last. */
static int compare_domains(const void *left, const void *right) {
    Str a = *(const Str *)left;
    Str b = *(const Str *)right;
    return a.len && b.len ? str_compare(a, b) : COMPARE(b.len, a.len);
}

void listing_domains(Output out, RowList rows, bool as_json) {
    Arena arena = {0};
    StrList domains = {0};
    EACH (const Row, row, rows)
        PUSH(&arena, &domains, domain_key(&arena, row->domain));
    SORT(domains, compare_domains);
    json_t *counts = json_array();
    for (size_t first = 0, end = 0; first < domains.count; first = end) {
        Str domain = domains.items[first];
        while (end < domains.count && str_equal(domains.items[end], domain))
            end++;
        json_array_append_new(counts, json_pack("{s:o, s:o}", "domain", json_text_or_null(domain),
                                                "records", json_count(end - first)));
        if (!as_json)
            fprintf(out.stream, "%-24.*s %zu\n",
                    FMT(domain.len ? printable(&arena, domain) : STR("(none)")), end - first);
    }
    if (as_json)
        json_print(out, json_pack("{s:i, s:O}", "version", JSON_FORMAT_VERSION, "domains", counts));
    json_decref(counts);
    arena_free(&arena);
}
