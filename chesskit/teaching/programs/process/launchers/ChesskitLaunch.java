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
        Class<?> program = Class.forName(words[0]);
        Object[] arguments = {Arrays.copyOfRange(words, 1, words.length)};
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {  // Java 25 needs neither parameters nor static
            main = program.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : make(program), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Object make(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
