-- Word indexes, kept in step by triggers. The signs are part of a word, or "B+" would be "B".
CREATE VIRTUAL TABLE mention_words USING fts5(
    title, abstract,
    content = mentions, content_rowid = id,
    tokenize = "porter unicode61 remove_diacritics 2 tokenchars '+#'"
);

CREATE TRIGGER mention_indexed AFTER INSERT ON mentions BEGIN
    INSERT INTO mention_words (rowid, title, abstract) VALUES (new.id, new.title, new.abstract);
END;

CREATE TRIGGER mention_unindexed AFTER DELETE ON mentions BEGIN
    INSERT INTO mention_words (mention_words, rowid, title, abstract)
    VALUES ('delete', old.id, old.title, old.abstract);
END;

CREATE VIRTUAL TABLE figure_words USING fts5(
    caption, surroundings,
    tokenize = "porter unicode61 remove_diacritics 2 tokenchars '+#'"
);

CREATE TRIGGER figure_indexed AFTER INSERT ON figures BEGIN
    INSERT INTO figure_words (rowid, caption, surroundings) VALUES (
        new.id,
        new.caption,
        printf('%s %s %s %s', new.heading, new.context, new.name,
               json_extract(new.recognition, '$.words'))
    );
END;

CREATE TRIGGER figure_unindexed AFTER DELETE ON figures BEGIN
    DELETE FROM figure_words WHERE rowid = old.id;
END;
