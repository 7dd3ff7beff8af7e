/* A new title changes the record's heading and any other that quotes it, and may change which of
 * two like headings comes first. Each `#fragment` stays with the heading that it named. */
#include "base/path.h"
#include "commands/renumber.h"

/* The headings that it will have; NULL if it is not edited. */
static Outline *read_edited(Renumbering *renumbering, const Destination *destination) {
    Arena *arena = renumbering->arena;
    Names *names = renumbering->moves.names;
    Str path = destination->path;
    Arena scratch = {0};
    Str text = files_peek(&renumbering->workspace->files, &scratch, path, FILE_MAX_BYTES);
    const Record *record =
        destination->record && !destination->record->is_page ? destination->record : NULL;
    Outline *outline = NULL;
    if (rewording_may_touch(&renumbering->rewording, path, text) &&
        !document_check_bytes(text).message.len &&
        !protection_reason(&names->protection, path, text)) {
        TextFile *page = text_file_make(names, &scratch, path, text, record);
        SpliceList splices = renumber_follow(renumbering, page, NULL).splices;
        if (splices.count && str_list_has(workspace_tree(renumbering->workspace), path)) {
            Document edited = document_open(arena, NULL, splices_apply(arena, text, splices));
            outline = outline_read(arena, document_body(&edited));
        }
    }
    arena_free(&scratch);
    return outline;
}

typedef struct {
    Renumbering *renumbering;
    const TextFile *file;
    const char *obstacle;
    Following *following;
} FragmentFollower;

/* What else has changed the fragment gives way: it may hold a name, as `#0002-glazes` does. */
static void take_back(SpliceList *splices, Span span) {
    size_t kept = 0;
    EACH (const Splice, splice, *splices)
        if (splice->span.start < span.start || splice->span.end > span.end)
            splices->items[kept++] = *splice;
    splices->count = kept;
}

/* `link` counts from `holder`, and its target is a slice of the file. */
static void follow(const FragmentFollower *follower, Str holder, const Link *link) {
    Renumbering *renumbering = follower->renumbering;
    Arena *arena = follower->file->arena;
    Following *following = follower->following;
    Destination *to = destination_of(&renumbering->destinations, holder, link);
    if (!to)
        return;
    bool is_known = map_get(&renumbering->edited_outlines, to->path);
    Outline **edited = MAP_ENTRY(&renumbering->edited_outlines, to->path, Outline *);
    *edited = is_known ? *edited : read_edited(renumbering, to);
    Refit refit =
        *edited ? destination_follow(&renumbering->destinations, to, link, *edited) : (Refit){0};
    if (refit.fit == FIT_NONE)
        return;
    Str fragment = link_fragment(link->target);
    Span span = span_of(follower->file->text, fragment);
    take_back(&following->splices, span);
    if (str_equal(refit.anchor, fragment))
        return;
    const char *reason = follower->obstacle;
    if (!reason && (!refit.anchor.len || splices_touch(following->splices, span)))
        reason = "the heading that it names gets another anchor";
    if (reason)
        PUSH(arena, &following->leftovers,
             (Leftover){span, renumber_path(renumbering, to->path), reason});
    else
        PUSH(arena, &following->splices, (Splice){span, refit.anchor});
}

/* After the record's name, be that in a link, a URL, a key or a comment. */
static void follow_after_names(const FragmentFollower *follower, TextFile *file) {
    static Pattern fragment = {.source =
                                   "^(?:/[\\w.]*)?(#(?:[\\p{L}\\p{M}\\p{N}_%-]|\\.(?=\\w))+)"};
    static Pattern in_wiki_link = {.source = "^(#[^][|\\n]+?)(?:\\\\?\\|[^][\\n]*)?\\]\\](?!\\()"};
    Str path = follower->renumbering->rewording.record->identity->path;
    MentionList mentions = mentions_in(file);
    EACH (const Mention, mention, mentions) {
        if (mention->kind != MENTION_NAME || mention->doubt.reason ||
            mention->candidates.count != 1 ||
            !str_equal(mention->candidates.items[0]->identity.path, path))
            continue;
        Str after = line_rest(file->text, mention->span.end);
        Match match;
        bool is_wiki = file->body && pattern_find(&in_wiki_link, after, &match);
        if (!is_wiki && !pattern_find(&fragment, after, &match))
            continue;
        /* Only a record's own folder has a file after it. */
        Str inside = str_trim_set(str_slice(after, 0, span_of(after, match.group[1]).start), "/");
        if (!inside.len || str_equal(inside, path_name(path)))
            follow(follower, path,
                   &(Link){is_wiki ? LINK_WIKI : LINK_INLINE, .target = match.group[1]});
    }
}

void renumber_follow_fragments(Renumbering *renumbering, TextFile *file, const char *obstacle,
                               Following *following) {
    if (file->is_foreign && !file->record)
        return;
    FragmentFollower follower = {renumbering, file, obstacle, following};
    EACH (const Link, link, file->links)
        if (link->kind != LINK_REFERENCE && link_fragment(link->target).len)
            follow(&follower, file->path, link);
    if (str_contains(file->text, renumbering->rewording.record->identity->stem))
        follow_after_names(&follower, file);
    splices_sort(file->arena, &following->splices);
}
