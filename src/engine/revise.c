#include "engine/revise.h"
#include "forms/verify.h"
#include "markdown/table_padding.h"

Revision revise(const Project *project, Arena *arena, Arena *scratch, const Record *old,
                EditList edits) {
    static const Refusal REFUSALS[] = {[VERDICT_AS_MEANT] = REFUSED_NOTHING,
                                       [VERDICT_BODY_DIFFERS] = REFUSED_BODY,
                                       [VERDICT_PAST_A_LIMIT] = REFUSED_LIMIT,
                                       [VERDICT_WRONG] = REFUSED_WRONG};
    Revision revision = {REFUSED_WRONG};
    Document document = old->document;
    size_t unread = old->unread;
    EACH (const Edit, edit, edits) {
        if (!edit_needs_whole_text(edit) &&
            (edit->kind != EDIT_REPLACE_TEXT || edit->span.end < document.head_end))
            continue;
        document.text =
            unread ? record_whole_text(
                         scratch, old,
                         files_get(&project->workspace->files, record_index(old))->kept.text)
                   : document.text;
        document.head_end = document.text.len;
        unread = 0;
    }
    if (!edit_splices(scratch, &document, edits, &revision.splices))
        return revision;
    Str text = splices_apply(arena, document.text, revision.splices);
    if (text.len + unread > FILE_MAX_BYTES)
        return (Revision){REFUSED_LIMIT};

    revision.record = project_read_again(project, arena, old, text, unread);
    revision.refusal = REFUSALS[edit_verify(scratch, &document, edits, &revision.record->document)];
    if (!revision.refusal && !record_is_broken(old) &&
        !suppressions_keep_their_reach(old->suppressions, revision.splices,
                                       revision.record->suppressions))
        revision.refusal = REFUSED_COMMENT;
    /* Padding comes last, since the verifier takes any change to another row for a fault. */
    if (!revision.refusal &&
        tables_keep_aligned(scratch, document.text, document.frontmatter.end, &revision.splices)) {
        text = splices_apply(arena, document.text, revision.splices);
        if (text.len + unread > FILE_MAX_BYTES)
            return (Revision){REFUSED_LIMIT};
        revision.record = project_read_again(project, arena, old, text, unread);
    }
    return revision;
}
