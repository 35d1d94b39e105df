import java.io.*;
import java.lang.reflect.*;
import java.util.Arrays;

/** Runs the class named first, and prints the control character ENQ whenever it waits for input. */
public class ChesskitLaunch {
    public static void main(String[] words) throws Throwable {
        InputStream keyboard = new FileInputStream(FileDescriptor.in);
        PrintStream screen = System.out;
        System.setIn(new BufferedInputStream(new FilterInputStream(keyboard) {
            @Override
            public int read(byte[] buffer, int start, int most) throws IOException {
                screen.write(5);
                screen.flush();
                return keyboard.read(buffer, start, most);
            }
        }));
        Method main = Class.forName(words[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(words, 1, words.length));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
