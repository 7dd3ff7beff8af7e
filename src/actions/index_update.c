#include "actions/index_update.h"

#include "analysis/index_insertion.h"
#include "analysis/index_row.h"

typedef struct {
    Amendment *amendment;
    Relinker relinker;
    const Record *record;
    Restatement edits;
    const char *doubt;
} Update;

static void add(Update *update, Splice splice) {
    PUSH(update->amendment->arena, &update->edits.edits,
         (Edit){EDIT_REPLACE_TEXT, .span = splice.span, .text = splice.text});
}

static void add_entry(Update *update, const Index *index) {
    InsertionList insertions = index_insertions(&update->relinker, index);
    EACH (const Insertion, insertion, insertions) {
        if (insertion->record != update->record)
            continue;
        update->doubt = insertion->doubt ? insertion->doubt : update->doubt;
        if (!insertion->may_not_belong)
            add(update, (Splice){{insertion->offset, insertion->offset}, insertion->text});
    }
}

static void restate_entry(Update *update, const Index *index, const IndexBlock *block,
                          const IndexEntry *entry) {
    Status status = record_status(update->record);
    Restated restated = {0};
    if (entry->status.len && (entry->stated != status || status == STATUS_OWN))
        restated = index_restate(&update->relinker, index, block, entry);
    else if (entry->status.len == 0 && block->heading && block->heading != status)
        restated.obstacle = "its entry belongs under another heading now";
    else if (entry->status.len == 0)
        restated = index_restate_mark(&update->relinker, index, block, entry);
    if (restated.splice.text.len && !restated.obstacle)
        add(update, restated.splice);
    update->doubt = restated.obstacle ? restated.obstacle
                    : restated.doubt  ? restated.doubt
                                      : update->doubt;
}

static void update_page(Amendment *amendment, FileId page, FileId file, bool is_new) {
    Update update = {
        amendment, {&amendment->snapshot, amendment->arena}, amendment_record(amendment, file)};
    IndexList indexes = index_find(&update.relinker, amendment_record(amendment, page),
                                   is_new ? update.record : NULL);
    EACH (const Index, index, indexes) {
        if (is_new)
            add_entry(&update, index);
        EACH (const IndexBlock *const, block, index->blocks)
            EACH (const IndexEntry, entry, (*block)->entries)
                if (entry->record == update.record)
                    restate_entry(&update, index, *block, entry);
    }
    const char *obstacle = amendment_apply(amendment, page, update.edits);
    if (obstacle || update.doubt)
        session_notice(amendment->session,
                       str_format(amendment->arena, "%s %.*s in %s: %s",
                                  obstacle || update.edits.edits.count == 0
                                      ? "left the index as it is for"
                                      : "look at the entry of",
                                  FMT(update.record->identity->id), amendment_show(amendment, page),
                                  obstacle ? obstacle : update.doubt));
}

void index_update(Amendment *amendment, FileId record, bool is_new) {
    if (amendment->project->rules.levels[rule_index(&rule_stale_index)] == LEVEL_OFF)
        return;
    for (FileId page = amendment->snapshot.count; page < amendment->snapshot.file_count; page++)
        if (!check_is_silenced(&rule_stale_index, amendment_record(amendment, page),
                               amendment_record(amendment, page)->document.text.len - 1))
            update_page(amendment, page, record, is_new);
}
