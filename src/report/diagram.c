#include "report/diagram.h"

#include "base/buf.h"
#include "base/utf8.h"

enum { LABEL_WIDTH = 32, MERMAID_MAX_EDGES = 500, MERMAID_MAX_LENGTH = 50000 };

static const struct {
    const char *fill;
    const char *line;
} COLOURS[] = {
    [STATUS_NONE] = {"#ffffff", "#8c959f"},       [STATUS_PROPOSED] = {"#ddf4ff", "#0969da"},
    [STATUS_ACCEPTED] = {"#dafbe1", "#1a7f37"},   [STATUS_REJECTED] = {"#ffebe9", "#cf222e"},
    [STATUS_DEPRECATED] = {"#fff8c5", "#9a6700"}, [STATUS_SUPERSEDED] = {"#e1e4e8", "#57606a"},
};

static Status colour_of(const Row *row) {
    Status status = record_status(row->record);
    return status == STATUS_OWN ? STATUS_NONE : status;
}

static const char *class_name(Status status) {
    return status == STATUS_NONE ? "other" : status_name(status);
}

Diagram diagram_of(Arena *arena, const Snapshot *snapshot) {
    Diagram diagram = {.snapshot = snapshot};
    bool *linked = NEW_ARRAY(arena, bool, snapshot->count);
    EACH (Edge *const, edge, snapshot->graph.edges) {
        size_t from = record_index((*edge)->from);
        size_t to = record_index((*edge)->to);
        if (!snapshot_selects(snapshot, from) && !snapshot_selects(snapshot, to))
            continue;
        linked[from] = linked[to] = true;
        PUSH(arena, &diagram.edges, *edge);
    }
    RowList all = rows_of(arena, snapshot);
    for (size_t i = 0; i < all.count; i++)
        if (linked[i] || snapshot_selects(snapshot, i))
            PUSH(arena, &diagram.rows, all.items[i]);
    return diagram;
}

static Str heading_of(Arena *arena, const Row *row) {
    Str id = row->record->identity->id;
    return row->status.len ? str_format(arena, "%.*s (%.*s)", FMT(id), FMT(row->status)) : id;
}

static bool may_be_spacing(char c) {
    return c == ' ' || !is_ascii(c);
}

/* Mermaid takes any line that holds `direction TB` for that statement, even inside quotes. */
static bool starts_direction(Str text) {
    if (!str_starts(text, STR("direction")))
        return false;
    size_t at = str_skip(text, STR("direction").len, may_be_spacing);
    return is_upper(str_at(text, at)) && str_among(str_slice(text, at, at + 2), "TB|TD|BT|LR|RL");
}

/* Entities are the one escape that a quoted Mermaid label understands. */
static void add_mermaid_text(Buf *chart, Str text) {
    text = printable(chart->arena, text);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.data[i];
        if ((is_alnum(c) || !is_ascii(c) || is_one_of(c, " -.,/()'?!+=")) &&
            !starts_direction(str_from(text, i)))
            buf_add_char(chart, c);
        else
            buf_format(chart, "#%d;", c);
        /* Even as entities, `$$` starts a formula; a space of no width parts them. */
        if (c == '$' && str_at(text, i + 1) == '$')
            buf_add(chart, STR("#8203;"));
    }
}

/* As JavaScript counts: a character of four bytes is two. */
static size_t utf16_length(Str text) {
    size_t length = 0;
    while (text.len) {
        size_t bytes = utf8_first(text).len;
        length += bytes == 4 ? 2 : 1;
        text = str_from(text, bytes);
    }
    return length;
}

static void warn_above(Output err, size_t count, size_t limit, const char *unit) {
    if (count > limit)
        fprintf(err.stream,
                "note: the graph has %zu %s, and by default Mermaid draws at most %zu; name fewer "
                "records, or use --format dot\n",
                count, unit, limit);
}

void diagram_mermaid(Output out, Output err, const Diagram *diagram) {
    Arena arena = {0};
    Buf chart = {.arena = &arena};
    bool used[COUNT_OF(COLOURS)] = {false};
    buf_add(&chart, STR("flowchart LR\n"));
    EACH (const Row, row, diagram->rows) {
        buf_format(&chart, "    n%zu[\"", record_index(row->record));
        add_mermaid_text(&chart, heading_of(&arena, row));
        buf_add(&chart, row->title.len ? STR("<br>") : STR(""));
        add_mermaid_text(&chart, row->title);
        buf_format(&chart, "\"]:::%s\n", class_name(colour_of(row)));
        used[colour_of(row)] = true;
    }
    EACH (Edge *const, edge, diagram->edges)
        buf_format(&chart, "    n%zu %s|%s| n%zu\n", record_index((*edge)->from),
                   (*edge)->partial ? "-.->" : "-->", key_name((*edge)->relation),
                   record_index((*edge)->to));
    for (size_t status = 0; status < COUNT_OF(COLOURS); status++)
        if (used[status])
            buf_format(&chart, "    classDef %s fill:%s,stroke:%s,color:#1f2328\n",
                       class_name((Status)status), COLOURS[status].fill, COLOURS[status].line);
    output_raw(out, buf_str(&chart));
    warn_above(err, diagram->edges.count, MERMAID_MAX_EDGES, "edges");
    warn_above(err, utf16_length(buf_str(&chart)), MERMAID_MAX_LENGTH, "characters");
    arena_free(&arena);
}

/* Graphviz does not wrap labels, and reads entities in them. */
static void print_dot_text(Output out, Arena *arena, Str text, size_t width) {
    text = printable(arena, text);
    size_t column = 0;
    for (size_t i = 0; i < text.len; i++, column++) {
        char c = text.data[i];
        if (c == ' ' && column + str_until(str_from(text, i + 1), " ") >= width) {
            fputs("\\n", out.stream);
            column = 0;
        } else if (c == '&') {
            fputs("&amp;", out.stream);
        } else {
            fprintf(out.stream, "%s%c", is_one_of(c, "\"\\") ? "\\" : "", c);
        }
    }
}

void diagram_dot(Output out, const Diagram *diagram) {
    Arena arena = {0};
    fputs("digraph decisions {\n"
          "    graph [rankdir=LR];\n"
          "    node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\", fontsize=11];\n"
          "    edge [fontname=\"sans-serif\", fontsize=10];\n",
          out.stream);
    EACH (const Row, row, diagram->rows) {
        fprintf(out.stream, "    n%zu [label=\"", record_index(row->record));
        print_dot_text(out, &arena, heading_of(&arena, row), SIZE_MAX);
        fputs(row->title.len ? "\\n" : "", out.stream);
        print_dot_text(out, &arena, row->title, LABEL_WIDTH);
        fprintf(out.stream, "\", fillcolor=\"%s\", color=\"%s\"];\n", COLOURS[colour_of(row)].fill,
                COLOURS[colour_of(row)].line);
    }
    EACH (Edge *const, edge, diagram->edges)
        fprintf(out.stream, "    n%zu -> n%zu [label=\"%s\"%s];\n", record_index((*edge)->from),
                record_index((*edge)->to), key_name((*edge)->relation),
                (*edge)->partial ? ", style=dashed" : "");
    fputs("}\n", out.stream);
    arena_free(&arena);
}

void diagram_json(Output out, const Diagram *diagram) {
    Arena arena = {0};
    size_t *places = NEW_ARRAY(&arena, size_t, diagram->snapshot->count);
    json_t *nodes = json_array();
    EACH (const Row, row, diagram->rows) {
        places[record_index(row->record)] = json_array_size(nodes);
        json_array_append_new(nodes, json_row(diagram->snapshot, row));
    }
    json_t *edges = json_array();
    EACH (Edge *const, edge, diagram->edges) {
        const Row *from = &diagram->rows.items[places[record_index((*edge)->from)]];
        const Row *to = &diagram->rows.items[places[record_index((*edge)->to)]];
        json_array_append_new(edges, json_pack("{s:o, s:o, s:s, s:b, s:o, s:o}", "from",
                                               json_text(from->record->identity->id), "to",
                                               json_text(to->record->identity->id), "relation",
                                               key_name((*edge)->relation), "partial",
                                               (*edge)->partial, "from-path", json_text(from->path),
                                               "to-path", json_text(to->path)));
    }
    json_print(out, json_pack("{s:i, s:o, s:o}", "version", JSON_FORMAT_VERSION, "nodes", nodes,
                              "edges", edges));
    arena_free(&arena);
}
