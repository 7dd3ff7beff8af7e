#include "engine/result.h"

Counts findings_count(FindingList findings) {
    Counts counts = {0};
    EACH (const Finding, finding, findings) {
        const adrfix_finding *shown = &finding->shown;
        counts.errors += !shown->fixed && shown->severity == ADRFIX_ERROR;
        counts.warnings += !shown->fixed && shown->severity == ADRFIX_WARNING;
        counts.planned += shown->planned;
        counts.unsafe += !shown->planned && shown->fix == ADRFIX_FIX_UNSAFE;
    }
    return counts;
}

Str finding_path(const Finding *finding) {
    return files_get(&finding->workspace->files, finding->diagnostic->file)->path;
}

Str finding_id(const Finding *finding) {
    const Catalog *catalog = &finding->workspace->catalog;
    FileId file = finding->diagnostic->file;
    return file < catalog->record_count ? catalog->identities.items[file].id
                                        : finding_path(finding);
}
