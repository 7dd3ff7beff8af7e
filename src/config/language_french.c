#include "config/language.h"

const Language FRENCH = {
    .name = "French",
    .superseded_by = {"Remplacé par ", ""},
    .supersedes = {"Remplace : ", ""},
    /* Only the accent tells "remplace" from "remplacé". */
    .labels[KEY_STATUS] = "statut|état",
    .labels[KEY_DECIDERS] = "décideurs|décideur",
    .labels[KEY_CONSULTED] = "consultés",
    .labels[KEY_SUPERSEDES] = "remplace",
    .labels[KEY_SUPERSEDED_BY] = "remplacé par|remplacée par",
    .doubtful_labels = "état",
    .headings = "contexte|contexte et problème|contexte et définition du "
                "problème|décision|résultat de la décision",
    .nothing = "aucun|aucune|néant",
    .placeholders = "liste|lister",
    .statuses[STATUS_PROPOSED] = "proposé|proposée|brouillon",
    .statuses[STATUS_ACCEPTED] = "accepté|acceptée|adopté|adoptée|validé|validée",
    .statuses[STATUS_REJECTED] = "rejeté|rejetée",
    .statuses[STATUS_DEPRECATED] = "déprécié|dépréciée|obsolète",
    .statuses[STATUS_SUPERSEDED] = "remplacé|remplacée",
    .everyday = "proposé|proposée|validé|validée",
    .by = "par",
    .on = "le",
    .conjunction = "et",
    .tails = "en|avec|pour|depuis",
    .remarks = "amendé|amendée|mis à jour|mise à jour|révisé|révisée",
    .parts = "partiellement|en partie",
    .negations = "pas",
    .months = {"janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre",
               "octobre", "novembre", "décembre"},
    .dates = "D M Y|Der M Y|M Y",
};
