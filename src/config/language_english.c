#include "config/language.h"

const Language ENGLISH = {
    .name = "English",
    .superseded_by = {"Superseded by ", ""},
    .supersedes = {"Supersedes ", ""},
    .headings = "context|context and problem statement|problem "
                "statement|problem|decision|summary|background",
    .nothing = "none|n/a|null",
    .placeholders = "insert date|list everyone|list of|space and/or comma",
    .statuses[STATUS_PROPOSED] =
        ("proposed|draft|wip|pending|in review|under review|proposal|pending review|"
         "pending approval|awaiting review|awaiting approval|in discussion|under discussion"),
    .statuses[STATUS_ACCEPTED] =
        "accepted|approved|adopted|implemented|done|completed|complete|agreed|decided|ratified",
    .statuses[STATUS_REJECTED] = "rejected|declined",
    .statuses[STATUS_DEPRECATED] = "deprecated|obsolete|depricated",
    .statuses[STATUS_SUPERSEDED] = "superseded|replaced|superceded|superseeded",
    .completed = "implemented|done|completed|complete",
    .misspelt = "depricated|superceded|superseeded",
    .everyday = "proposal|awaiting review|awaiting approval|in discussion|under "
                "discussion|complete|agreed|decided|ratified",
    .by = "by",
    .on = "on",
    .conjunction = "and",
    .tails = "in|at|for|with",
    .remarks = "updated|update|last|amended|amends|revised|edited|reviewed|clarified|extended|date",
    .successor_phrases = "replaced with %|superseded with %",
    .months = {"january", "february", "march", "april", "may", "june", "july", "august",
               "september", "october", "november", "december"},
};
