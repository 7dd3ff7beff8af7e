#include "words/language.h"

const Language ENGLISH = {
    .name = "English",
    .superseded_by = {"Superseded by ", ""},
    .supersedes = {"Supersedes ", ""},
    .labels[KEY_STATUS] = "decision status|adr status|current status",
    .doubtful_labels = "decision status|adr status|current status",
    .labels[KEY_PREVIOUS_STATUS] = "previous status",
    .labels[KEY_AMENDED_BY] = "amended by|amended in part by",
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
    .titles =
        "title|name|subject|topic|untitled|short title|decision title|adr title|title here|your "
        "title here|title of the decision|short title of solved problem and solution",
    .statuses[STATUS_PROPOSED] =
        ("proposed|draft|wip|pending|in review|under review|proposal|pending review|"
         "pending approval|awaiting review|awaiting approval|in discussion|under "
         "discussion|review|draft proposal|debating"),
    .statuses[STATUS_ACCEPTED] =
        "accepted|approved|adopted|implemented|done|completed|complete|agreed|decided|ratified",
    .statuses[STATUS_REJECTED] = "rejected|declined",
    .statuses[STATUS_DEPRECATED] = "deprecated|obsolete|depricated|depreciated",
    .statuses[STATUS_SUPERSEDED] = "superseded|replaced|superceded|superseeded|superceeded",
    .completed = "implemented|done|completed|complete",
    .misspelt = "depricated|depreciated|superceded|superseeded|superceeded",
    .in_force = "active|final|current|live|living|effective|in effect|in force|valid|binding",
    .other_statuses = "active|final|current|withdrawn|deferred|postponed|on hold|in progress|"
                      "planned|experimental|provisional|outdated|retired|archived|historical|"
                      "abandoned|cancelled|canceled|reverted|blocked|amended|revised|resolved|"
                      "shipped|partially|partly|not|to be",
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
    .phrases[KEY_SUPERSEDED_BY] = "replaced with %|superseded with %",
    .months = {"january", "february", "march", "april", "may", "june", "july", "august",
               "september", "october", "november", "december"},
    .drafts =
        "draft|wip|pending|in review|under review|pending review|pending approval|draft proposal",
    .afterwords = "revisited|superseded|amended",
    .revisions = "revision|update|follow",
    .ourselves = "we|it|this|this adr|this madr|this decision|this record|this document|this "
                 "proposal|this rfc",
    .hereby = "hereby|thus|therefore|also|now|fully|formally|explicitly|effectively|decide "
              "to|decided to|have decided to",
    .outright = "entirely|completely|fully|in full|in its entirety|to|with|by|as",
    .replacing = "supersede|supersedes|supercede|supercedes|replace|replaces",
    .optional = "optional|if any|if applicable",
    .examples = "example|examples",
    .partly = "partly|partially|in part",
    .superseding = "supersedes|supercedes|superseedes|replaces",
    .supersession = "supersed*|superced*|superseed*",
    .partial = "partial",
    .portion = "part|parts",
    .sections = "section|sections|chapter|chapters|paragraph|paragraphs|clause|clauses",
    .limits = "only|except|solely",
    .disjunction = "or",
    .through = "to|through|thru",
    .articles = "the|a|an",
    .this = "it|this|this adr|this decision|this record|the decision|all parts|all of it",
    .of = "of",
    .within = "of|in|from",
    .purpose = "for",
    .because = "because|since",
    .auxiliaries = "is|was|are|were|has|had|have|been|now|later|itself|since|also|already|then|"
                   "but|subsequently|fully|entirely|wholly|completely|currently|effectively",
    .not_yet = "not|not yet|never|be",
    .magnitudes = "thousand|million*|billion*|trillion*|percent|per cent",
    .incidental = "e.g|for example|for instance|proposed in|introduced in|added in|renamed "
                  "from|renumbered from",
    .citing = "see|also|per|cf|ref|refs|re|why|how|what|when|where|while|if|because|before|after|"
              "until|under|from|to|of|by|on|and|or|but|so|the|this|that|these|our|both|like|unlike|"
              "following|given|read|follow|follows|implement|implements|implementing|use|uses|"
              "using|apply|applies|enforce|enforces|cover|covers|check|checks|test|tests|verify|"
              "verifies|validate|validates|fix|fixes|add|adds|keep|keeps|respect|respects|violates|"
              "matches|mirrors|supersede|replace|replaces|amend|extend|refines|related|relates|"
              "requires|new|old|note|todo|fixme|hack|xxx|warning|important",
    .projects = "repo|repository|project",
    .absent = "new|future|planned|upcoming|forthcoming|former|deleted|removed|reserved|unused|"
              "skipped|missing|deliberately|intentionally",
    .outsiders = "upstream|their|sdk",
    .status_labels = "status|state",
    .next_free = "next number|next free|next available|next unused|next adr|next id",
    .authors = "author|authors|owner|owners",
    .writing_days = "decision date|date decided|decided on|creation date|date created",
    .other_labels = "id|version|scope|impact|outcome|ticket|issue|created|updated|last updated|due "
                    "date|reviewers|stakeholders|team|type|category|priority",
    .title = "title",
    .records = "decisions|records|decision records",
    .selections = "key|core|main|major|important|notable|selected|recent|latest|foundational|"
                  "governing|related|relevant|references|see also|example|examples",
    .to_come = "tbd|tba|tbc|todo",
    .no_name = "name|names|your name",
    .no_people = "see|nobody",
    .year_letters = "yyyy*",
    .abandoning = "from|over|instead of|rather than|not|not "
                  "use|no|without|replace|replaces|replacing|remove|drop|avoid|stop using|retire",
    .option = "option|alternative",
    .option_headings = "considered options|options considered|options|considered alternatives",
    .alternative_headings =
        "alternatives considered|rejected alternatives|alternatives rejected|"
        "alternatives considered and rejected|alternatives|rejected options|other "
        "options|alternative approaches|alternative approaches considered",
    .chosen_marks = "chosen|selected|accepted|adopted",
    .chosen = "chosen option|chosen options",
    .adopting = "use|using|adopt|keep|choose|switch to|move to|migrate to|stay with",
    .option_tails = "for|as|because",
    .no_options = "do nothing|nothing|none|status quo|no "
                  "change|other|others|yes|no|both|custom|manual|default|as is|it|current approach",
    .consequences = "consequences",
    .tags = "en|eng",
    .reports =
        "plan|plans|spec|specs|specification|report|reports|review|reviews|audit|audits|evidence|"
        "checklist|notes|research|analysis|summary|rollout|implementation|tasks|results|"
        "spike|benchmark|benchmarks|assets|attachments|appendices",
    .manuals = "guide|runbook",
    .archives = "archive|archives|archived|old|outdated|legacy|retired|historical|attic",
    .decisions = "decision*",
    .templates = "template*",
    .annexes = "annex|appendix|addendum",
    .supplements = "amendment|supplement",
    .notes = "note|notes|attachment|attachments|research|summary|review|discussion|example|"
             "examples|diagram|diagrams|template",
    .kinds_of_notes = "implementation|meeting|review",
    .chronicles = "blog|posts|news|releases|meeting|meetings|minutes|incidents|postmortem|"
                  "postmortems|retro|retros|retrospective|retrospectives|journal|journals|worklog|"
                  "worklogs|report|reports|audit|audits|reviews|handoff|handoffs|sprints|log|"
                  "devlog|history|done",
    .other_genres =
        "blog|blogs|post|posts|news|articles|changes|changelog|changelogs|changeset|changesets|"
        "release|releases|release "
        "notes|releasenotes|chapter|chapters|lessons|tutorial|tutorials|tasks|issues|tickets|"
        "stories|epics|backlog|sprints|plans|meeting|meetings|minutes|incidents|worklog|worklogs|"
        "work log|work logs|journal|journals|postmortem|postmortems|post mortem|post "
        "mortems|prd|prds",
    .papers = "spec|specs|specification|specifications|requirement|requirements|prd|prds|stories|"
              "features|runbooks|policies|reviews|papers|reports|rfc|rfcs|proposals",
    .packages = "packages|apps|services|crates|modules|components",
    .other_prefixes = "spec|req|prd|us|story|epic|task|bug|issue|iteration|sprint|phase",
    .generated = "generated|autogenerated|regenerated|vendored|synced",
    .do_not_edit =
        "do not edit|don't edit|don’t edit|do not modify|don't modify|don’t modify|do not hand "
        "edit|never edit|not be edited|not be modified|not to be edited|be overwritten|be lost",
    .ban_fillers = "this|the|a|an|is|was|are|has|been|will|must|should|please|note|warning|auto|"
                   "machine|code|content|contents|any|all|manual|changes|edits|to|made",
    .ban_objects = "file|page|document|index|list|table|by|from|with|via|using|automatically|"
                   "manually|directly|here|below|and",
    .ban_parts = "section|block|toc",
};
