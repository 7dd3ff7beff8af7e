#include "repo/files.h"

const Buffer *files_buffer(const FileStore *store, Str path) {
    const Buffer *found = NULL;
    EACH (const Buffer, buffer, store->buffers)
        found = str_equal(buffer->path, path) ? buffer : found;
    return found;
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
