package dev.loadbay.core.plan;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import java.util.ArrayList;
import java.util.List;

/** Collects what planning has to tell and to ask the user. */
record Remarks(List<String> notes, List<Question> questions) {
    Remarks() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    void ask(Code code, String text, Question.Answer... answers) {
        questions.add(new Question(code, text, answers));
    }
}
