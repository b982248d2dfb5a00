package shop.util;

public final class Texts {
    public static String lettersOf(String text) {
        return text.replaceAll("[^A-Za-z]", "");
    }
}
