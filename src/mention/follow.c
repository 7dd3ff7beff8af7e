/* First each mention takes the new name or number, which changes the fewest bytes. Then any link or
 * relation that would still lead elsewhere is written anew. */
#include "mention/follow.h"

#include "base/path.h"
#include "forms/edit.h"
#include "mention/numeral.h"
#include "record/page.h"

void moves_add(Moves *moves, Str from, Str to) {
    Arena *arena = moves->to.arena = moves->numbers.arena = moves->names->workspace->arena;
    *map_slot(&moves->to, from) = arena_copy(arena, &to, sizeof to);
    const Named *named = map_get(&moves->names->by_path, from);
    if (named && named->digits.end)
        map_add(&moves->numbers, digits_key(named_digits(named)));
    else
        PUSH(arena, &moves->unnumbered, name_stem(path_name(from)));
}

Str moves_path(const Moves *moves, Arena *arena, Str path) {
    return path_moved(arena, &moves->to, path);
}

/* A way to something that moves, from something that does not, spells out its name. */
bool moves_may_touch(const Moves *moves, Arena *scratch, Str path, Str text) {
    size_t at = 0;
    TextFile file = {moves->names, .text = text, .numbers = &moves->numbers};
    if (numeral_next(&file, &at, text.len, &(Numeral){0}) ||
        !str_equal(moves_path(moves, scratch, path), path))
        return true;
    EACH (const Str, name, moves->unnumbered)
        if (str_contains(text, *name) || !str_equal(path_encode(scratch, *name), *name))
            return true;
    return false;
}

typedef struct {
    const Moves *moves;
    TextFile *file;
    Arena *arena;
    MisshapenRows misshapen;
    Following result;
    Str after;           /* the text with the mentions' splices */
    SpliceCursor cursor; /* into that */
    SpliceList rewritten;
} Follower;

static bool is_near_records(const Follower *follower, Str path) {
    return catalog_collection_around(&follower->file->names->workspace->catalog, path);
}

/* The digits of the new name, if nothing else in it is new; else empty. */
static Str only_new_digits(const Named *named, Str name) {
    Str old = path_name(named->path);
    Str rest = str_from(old, named->digits.end);
    Str digits = str_slice(name, named->digits.start, name.len - rest.len);
    bool is_alike = named->digits.end && str_ends(name, rest) &&
                    str_starts(name, str_slice(old, 0, named->digits.start));
    return is_alike && str_all(digits, is_digit) ? digits : (Str){0};
}

/* What the mention needs if it means `named`. The text is unset if that is nothing. */
static Splice splice_for(const Follower *follower, const Mention *mention, const Named *named,
                         const char **doubt) {
    const Str *to = map_get(&follower->moves->to, named->path);
    if (!to || !is_near_records(follower, named->path))
        return (Splice){0};
    Str name = path_name(*to);
    Str digits = only_new_digits(named, name);
    if (mention->kind == MENTION_NAME) {
        Str stem = named_stem(&(Named){*to, .is_folder = named->is_folder});
        Str extension = str_from(path_name(named->path), named_stem(named).len);
        if (!str_equal(path_folder(*to), path_folder(named->path)))
            *doubt = "it moves to another folder";
        else if (digits.len)
            return (Splice){mention->digits, digits};
        else if (first_word(stem).len < stem.len && !str_equal(stem, named_stem(named)))
            *doubt = "the new name may have to be written otherwise";
        if (!str_equal(str_from(name, stem.len), extension) &&
            (extension.len ? mention->span.end > mention->stem.end
                           : str_at(follower->file->text, mention->span.start - 1) == '/'))
            return (Splice){{mention->stem.start, mention->span.end}, name};
        return str_equal(stem, named_stem(named)) ? (Splice){0} : (Splice){mention->stem, stem};
    }
    digits = digits.len ? digits : name_read(name).number.digits;
    if (!digits.len || str_equal(digits_key(digits), digits_key(named_digits(named))))
        return (Splice){0};
    Str written = str_span(follower->file->text, mention->digits);
    written.len = str_skip(written, 0, is_digit);
    return (Splice){mention->digits, numbering_write(follower->arena, str_to_number(digits),
                                                     written, named->identity.digits)};
}

static void follow_mention(Follower *follower, const Mention *mention, const char *obstacle) {
    const char *doubt = mention->doubt.reason;
    const char *own_doubt = NULL;
    const Named *moved = NULL;
    Splice splice = {0};
    bool differ = false;
    EACH (Named *const, named, mention->candidates) {
        Splice own = splice_for(follower, mention, *named, &own_doubt);
        differ |= named > mention->candidates.items && !str_equal(own.text, splice.text);
        moved = own.text.len ? *named : moved;
        splice = own.text.len ? own : splice;
    }
    if (!moved)
        return;
    Str path = moves_path(follower->moves, follower->arena, moved->identity.path);
    /* Even in a misshapen row, a link must go on leading to its file. */
    const char *in_row = mention->kind == MENTION_NAME
                             ? NULL
                             : misshapen_rows_obstacle(follower->misshapen, splice.span.start);
    const char *reasons[] = {doubt, differ ? "another file has that name too" : own_doubt, obstacle,
                             in_row};
    EACH_IN (const char *const, reason, reasons) {
        if (!*reason)
            continue;
        PUSH(follower->arena, &follower->result.leftovers, (Leftover){splice.span, path, *reason});
        return;
    }
    PUSH(follower->arena, &follower->result.splices, splice);
    if (mention->kind == MENTION_LINK_TEXT && link_text_ends_a_range(follower->file, splice.span))
        PUSH(follower->arena, &follower->result.leftovers,
             (Leftover){splice.span, path, "it ends a range, which now holds other records", true});
}

/* The splice of a link's text that held the old path, name or number; else an unset text. */
static Splice follow_in_text(Arena *arena, Str text, Str old_way, Str way, const Identity *now) {
    Str old_path = link_decode(arena, old_way);
    FileName old = name_of_path(old_path);
    size_t at = str_has_any(old_way, "/") ? str_find(text, old_way) : NOT_FOUND;
    if (at != NOT_FOUND && !is_alnum(str_at(text, at - 1)))
        return (Splice){
            {at, at + old_way.len},
            str_has_any(old_way, "%") ? way : link_escape_text(arena, link_decode(arena, way))};
    at = str_find(text, old.stem);
    if (at != NOT_FOUND && !is_alnum(str_at(text, at - 1)) &&
        (old.kind != NAME_PLAIN || str_equal(text, path_name(old_path))))
        return str_equal(old.stem, now->stem)
                   ? (Splice){0}
                   : (Splice){{at, at + old.stem.len}, link_escape_text(arena, now->stem)};
    Str number = str_all(text, is_digit)
                     ? text
                     : numbering_in_title(str_from(text, str_skip_set(text, 0, "`")), now);
    if (old.kind != NAME_NUMBERED || !now->digits.len || !number.len ||
        numbering_is_placeholder(number) || numbering_agrees(number, now) ||
        str_to_number(number) != str_to_number(old.number.digits))
        return (Splice){0};
    return (Splice){span_of(text, number),
                    numbering_write(arena, now->number, number, now->digits)};
}

SpliceList relink_mend(Arena *arena, Str text, const Link *link, LinkTarget target, Relink relink) {
    Identity other = {relink.path, .stem = name_of_path(relink.path).stem};
    Str way = target_write(arena, &relink.base, target, relink.path);
    SpliceList splices = {0};
    if (link->kind == LINK_INLINE && link->text.len && !str_contains(link->text, STR("]("))) {
        Splice in_text = follow_in_text(arena, link->text, target.written, way,
                                        relink.record ? relink.record : &other);
        in_text.span = span_of(text, str_span(link->text, in_text.span));
        if (in_text.text.len)
            PUSH(arena, &splices, in_text);
    }
    PUSH(arena, &splices, (Splice){span_of(text, target.written), way});
    return splices;
}

static void add_all(Arena *arena, SpliceList *into, SpliceList splices) {
    EACH (const Splice, splice, splices)
        PUSH(arena, into, *splice);
}

/* `part` as the mentions' splices leave it. */
static Str as_followed(Follower *follower, Str part) {
    if (!str_is_slice_of(part, follower->file->text))
        return part;
    Span span = span_of(follower->file->text, part);
    size_t start = splices_to_new(&follower->cursor, span.start);
    return str_slice(follower->after, start, splices_to_new(&follower->cursor, span.end));
}

/* The old path of what a live target would no longer lead to, were it `written` so afterwards; else
 * unset. `target` and `base` become what they are after the moves. */
static Str find_astray(const Follower *follower, LinkTarget *target, Str written, LinkBase *base) {
    Arena *arena = follower->arena;
    const Moves *moves = follower->moves;
    if (!target->written.len || is_url(target->written) ||
        !target_resolve(follower->file->names->workspace, arena, *target, base))
        return (Str){0};
    Str path = target_follow(arena, base, *target);
    target->holder = moves_path(moves, arena, target->holder);
    if (base->is_sites) /* The site may move along. */
        base->folder =
            path_join(arena, base->root,
                      moves_path(moves, arena, path_relative(arena, base->root, base->folder)));
    Str reached = target_follow(arena, base, (LinkTarget){target->holder, written});
    return str_equal(reached, moves_path(moves, arena, path)) ? (Str){0} : path;
}

/* A record that is named by its path, its file or its stem. `name` is a slice of `text`. */
static void rewrite_name(Follower *follower, SpliceList *into, Str text, Str name,
                         const Identity *target) {
    if (!target)
        return;
    Arena *arena = follower->arena;
    Str holder = follower->file->path;
    Str path = moves_path(follower->moves, arena, target->path);
    Str followed = as_followed(follower, name);
    LinkTarget way = {holder, link_encode(arena, name)};
    LinkBase base;
    Str now = followed;
    if (str_equal(name, target->stem) && !str_equal(name, target->id))
        now = name_of_path(path).stem;
    else if (str_equal(name, target->path))
        now = path;
    else if (str_equal(name, path_name(target->path)) &&
             !str_equal(target->folder, path_folder(holder)))
        now = path_name(path);
    else if (name_is_markdown(name) &&
             str_equal(find_astray(follower, &way, link_encode(arena, followed), &base),
                       target->path))
        now = link_decode(arena, target_write(arena, &base, way, path));
    if (!str_equal(now, followed))
        PUSH(arena, into, (Splice){span_of(text, name), now});
}

/* Outside the records, only the links to them are ours. */
static void rewrite_link(Follower *follower, SpliceList *into, Str text, const Link *link) {
    const TextFile *file = follower->file;
    Arena *arena = follower->arena;
    if (link->kind == LINK_WIKI) {
        Viewpoint from = {arena, &file->names->workspace->catalog, file->identity};
        Str name = str_slice(link->target, 0, str_until(link->target, "#"));
        rewrite_name(follower, into, text, name, resolve_name(&from, name).target);
    }
    if (link->kind != LINK_INLINE && link->kind != LINK_DEFINITION)
        return;
    LinkTarget target = link_target(file->path, link);
    LinkBase base;
    Str path = find_astray(follower, &target, as_followed(follower, target.written), &base);
    if (!str_is_set(path) || (!file->record && !is_near_records(follower, path) &&
                              !is_near_records(follower, file->path)))
        return;
    path = moves_path(follower->moves, arena, path);
    Identity now =
        identity_make(arena, path, name_of_path(path), path_folder(path), 0, ROLE_RECORD);
    add_all(arena, into,
            relink_mend(arena, text, link, target, (Relink){FIT_SURE, path, &now, base}));
}

/* One item's references, but for a body's links, which are found with the others. A key's item is
 * edited as a whole, since the new name may need quotes. */
static void rewrite_item(Follower *follower, Relations relations, EditList *edits) {
    const Document *document = &follower->file->record->document;
    const Statement *statement = relations.items->statement;
    bool is_key = statement_is_key(statement);
    Str text = is_key ? statement->items.items[relations.items->item].text : document->text;
    SpliceList in_key = {0};
    SpliceList *into = is_key ? &in_key : &follower->rewritten;
    EACH (const Relation, relation, relations) {
        Str written = relation->reference.text;
        Link link;
        if (!str_is_slice_of(written, text))
            continue;
        if (relation->reference.syntax == SYNTAX_TEXT)
            rewrite_name(follower, into, text, str_slice(written, 0, str_until(written, " #")),
                         relation->reference.target);
        else if (is_key && link_read(written, (LinkList){0}, &link))
            rewrite_link(follower, into, text, &link);
    }
    if (in_key.count == 0 || !splices_sort(follower->arena, &in_key))
        return;
    Edit edit = {EDIT_REPLACE_WORDS, .statement = statement, .item = relations.items->item,
                 .text = splices_apply(follower->arena, text, in_key)};
    if (!edit_obstacle(document, &edit))
        PUSH(follower->arena, edits, edit);
}

static void rewrite_all(Follower *follower) {
    const TextFile *file = follower->file;
    Arena *arena = follower->arena;
    follower->after = splices_apply(arena, file->text, follower->result.splices);
    follower->cursor = (SpliceCursor){follower->result.splices};
    EACH (const Link, link, file->links)
        rewrite_link(follower, &follower->rewritten, file->text, link);
    EditList edits = {0};
    for (Relations rest = file->record ? file->record->relations : (Relations){0}; rest.count;)
        rewrite_item(follower, relations_take_item(&rest), &edits);
    SpliceList in_keys;
    if (edits.count && edit_splices(arena, &file->record->document, edits, &in_keys))
        add_all(arena, &follower->rewritten, in_keys);
    if (!splices_sort(arena, &follower->rewritten))
        follower->rewritten.count = 0;
}

static bool is_rewritten(const Follower *follower, Span span) {
    return spans_hold(follower->rewritten.items, follower->rewritten.count, sizeof(Splice),
                      span.start);
}

Following moves_follow(const Moves *moves, TextFile *file, const char *obstacle) {
    Follower follower = {moves, file, file->arena};
    if (file->is_index && page_may_be_index(file->path))
        follower.misshapen = misshapen_rows_in(file->arena, file->body);
    file->numbers = &moves->numbers;
    file->has_own_ids |= !moves->takes_ids;
    MentionList mentions = mentions_in(file);
    EACH (const Mention, mention, mentions)
        follow_mention(&follower, mention, obstacle);
    splices_sort(file->arena, &follower.result.splices);
    if (file->body && !obstacle)
        rewrite_all(&follower);
    Following result = {splices_copy(file->arena, follower.rewritten)};
    EACH (const Splice, splice, follower.result.splices)
        if (!is_rewritten(&follower, splice->span))
            PUSH(file->arena, &result.splices, *splice);
    EACH (const Leftover, leftover, follower.result.leftovers)
        if (!is_rewritten(&follower, leftover->span))
            PUSH(file->arena, &result.leftovers, *leftover);
    splices_sort(file->arena, &result.splices);
    return result;
}
