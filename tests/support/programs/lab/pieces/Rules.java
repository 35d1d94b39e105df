package lab.pieces;

public class Rules {
    public static boolean allow(String name, String color, char x, int y, char toX, int toY) {
        int across = Math.abs(toX - x), along = Math.abs(toY - y);
        int forward = color.equals("white") ? toY - y : y - toY;
        boolean inside = Math.max(x, toX) <= 'h' && Math.min(y, toY) >= 1 && Math.max(y, toY) <= 8;
        if (!inside || across + along == 0) return false;
        switch (name) {
            case "King": return across <= 1 && along <= 1;
            case "Queen": return across == along || across * along == 0;
            case "Rook": return across * along == 0;
            case "Bishop": return across == along;
            case "Knight": return across * along == 2;
            default: return across == 0 && (forward == 1 || forward == 2 && y == (color.equals("white") ? 2 : 7));
        }
    }
}
