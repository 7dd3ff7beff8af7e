#include "config/language.h"

const Language ENGLISH = {
    .name = "English",
    .superseded_by = {"Superseded by ", ""},
    .supersedes = {"Supersedes ", ""},
    .labels[KEY_STATUS] = "decision status|adr status|current status",
    .doubtful_labels = "decision status|adr status|current status",
    .headings[PART_CONTEXT] =
        "context|context and problem statement|problem statement|problem|background",
    .headings[PART_DECISION] = "decision|decision outcome",
    .headings[PART_OTHER] = "summary",
    .metadata_headings =
        "metadata|meta|header|info|details|document "
        "information|document control|adr metadata|record metadata|decision metadata",
    .column_titles = "field|fields|value|values|key|item|attribute|property|metadata|detail|"
                     "details|info|information|description|content",
    .nothing = "none|n/a|null",
    .placeholders = "insert date|list everyone|list of|space and/or comma",
    .statuses[STATUS_PROPOSED] =
        ("proposed|draft|wip|pending|in review|under review|proposal|pending review|"
         "pending approval|awaiting review|awaiting approval|in discussion|under "
         "discussion|review|draft proposal|debating"),
    .statuses[STATUS_ACCEPTED] =
        "accepted|approved|adopted|implemented|done|completed|complete|agreed|decided|ratified",
    .statuses[STATUS_REJECTED] = "rejected|declined",
    .statuses[STATUS_DEPRECATED] = "deprecated|obsolete|depricated",
    .statuses[STATUS_SUPERSEDED] = "superseded|replaced|superceded|superseeded",
    .completed = "implemented|done|completed|complete",
    .misspelt = "depricated|superceded|superseeded",
    .everyday = "proposal|awaiting review|awaiting approval|in discussion|under "
                "discussion|complete|agreed|decided|ratified|review|debating",
    .by = "by",
    .on = "on",
    .conjunction = "and",
    .tails = "in|at|for|with|without|as|per|since|via",
    .remarks = "updated|update|last|amended|amends|revised|edited|reviewed|clarified|extended|date",
    .denials = "no|not|not yet|false|never",
    .reversals = "withdrawn|reverted|reversed|revoked|rescinded|retracted|abandoned|cancelled|"
                 "canceled|no longer",
    .successor_phrases = "replaced with %|superseded with %",
    .months = {"january", "february", "march", "april", "may", "june", "july", "august",
               "september", "october", "november", "december"},
};
