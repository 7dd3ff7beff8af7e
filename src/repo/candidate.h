/* The documents in a collection, and which of them are no records of their own. */
#ifndef ADRFIX_REPO_CANDIDATE_H
#define ADRFIX_REPO_CANDIDATE_H

#include "repo/workspace.h"

typedef struct {
    Str path;
    Str real_path; /* set for a symbolic link */
    FileName name;
    size_t collection;
    Role role;
    bool fits_pattern;
    bool passed_over;
} Candidate;

typedef VEC(Candidate *) CandidateList;

/* The README of a category, such as `01-frontend`, is no record. Takes one collection's files. */
void candidates_pass_over_categories(Arena *scratch, CandidateList candidates, Str collection);
/* In a collection with no other record, `use-x/index.md` is one if it reads as one. */
void candidates_take_front_pages(CandidateList candidates, Str collection,
                                 const Workspace *workspace, const Settings *settings);
/* Makes companions of copies, translations and annexes. Takes the files in the order of paths. */
void candidates_demote(Arena *scratch, CandidateList candidates);

#endif
