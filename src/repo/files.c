#include "repo/files.h"

void files_add_buffer(FileStore *store, Arena *arena, Buffer buffer) {
    store->buffer_at.arena = arena;
    *MAP_ENTRY(&store->buffer_at, buffer.path, size_t) = store->buffers.count;
    PUSH(arena, &store->buffers, buffer);
}

const Buffer *files_buffer(const FileStore *store, Str path) {
    const size_t *place = map_get(&store->buffer_at, path);
    return place ? &store->buffers.items[*place] : NULL;
}

const Buffer *files_buffer_of(const FileStore *store, FileId id) {
    const Buffer *buffer = files_buffer(store, files_get(store, id)->path);
    return buffer ? buffer : files_buffer(store, files_get(store, id)->real_path);
}

bool files_read(FileStore *store, FileId id, Arena *arena, Error *error) {
    File *file = &store->files.items[id];
    const Buffer *buffer = files_buffer_of(store, id);
    if (!buffer)
        return file_load(arena, store->root, file->path, FILE_MAX_BYTES, &file->content, error);
    file->content = (FileContent){buffer->text, {.size = buffer->text.len}};
    return true;
}

Str files_peek(const FileStore *store, Arena *arena, Str path, size_t limit) {
    const Buffer *buffer = files_buffer(store, path);
    FileContent content = {0};
    if (buffer)
        return buffer->text;
    return file_load(arena, store->root, path, limit, &content, NULL) ? content.text : (Str){0};
}
