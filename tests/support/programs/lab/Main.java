package lab;

import java.io.File;
import java.util.Scanner;
import lab.pieces.Rules;

/** For validate: a fixed file, and a Scanner for each question, which loses lines typed ahead. */
public class Main {
    public static void main(String[] args) throws Exception {
        System.out.print("Column (A-H): ");
        char column = new Scanner(System.in).nextLine().charAt(0);
        System.out.print("Row (1-8, not 0): ");
        int row = new Scanner(System.in).nextInt();
        Scanner file = new Scanner(new File("C:\\course\\chess.txt"));
        while (file.hasNextLine()) {
            String[] part = file.nextLine().split(", ");
            boolean ok = Rules.allow(part[0], part[1], part[2].charAt(0), Integer.parseInt(part[3]), column, row);
            System.out.println(part[0] + " at " + part[2] + part[3] + (ok ? " can" : " can't") + " move to " + column + row);
        }
    }
}
