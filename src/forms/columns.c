/* A table whose fields run across: the labels in its header, and the values in its one row. */
#include "forms/builder.h"

#include "markdown/table.h"
#include "status/status.h"

static size_t read_columns(BodyReader *reader, size_t at, size_t limit) {
    (void)limit;
    const Markdown *markdown = reader->markdown;
    size_t end = table_end(markdown, at);
    if (end != at + 3 || markdown_line(markdown, at)->depth)
        return at;
    StrList labels = table_cells(reader->scratch, markdown, at);
    StrList values = table_cells(reader->scratch, markdown, at + 2);
    size_t known = 0;
    size_t familiar = 0;
    bool has_status = false;
    for (size_t i = 0; i < labels.count && labels.count == values.count; i++) {
        Str label = labels.items[i] = cell_label(labels.items[i]);
        Key key = settings_label(reader->settings, label);
        known += key != KEY_OTHER;
        familiar += is_familiar_label(label);
        has_status |= key == KEY_STATUS && !status_read(values.items[i], reader->settings).fault;
    }
    /* Beside `Option`, the status would be that option's. */
    if (!has_status || (known + familiar < 2 && labels.count > 1))
        return at;

    Frame *frame = NEW(reader->arena, Frame);
    *frame = (Frame){markdown_span(markdown, at, end), reader->frame,
                     .holds_more = known < labels.count};
    for (size_t i = 0; i < labels.count; i++)
        builder_add_sharer(reader, &form_columns, frame,
                           (Labelled){labels.items[i], values.items[i]}, (Span){at, end});
    return end;
}

const Form form_columns = {
    .read_lines = read_columns, .obstacle = form_obstacle, .render = form_render};
